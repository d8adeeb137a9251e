FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source
RUN useradd --uid 1020 --create-home twenties && install -d -o twenties -m 700 /data

USER twenties
WORKDIR /data
# A container is reached through its own network, so it listens on every interface.
ENV TWENTIES_DATA_DIR=/data TWENTIES_LAN=1
VOLUME /data
EXPOSE 8020

HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8020/healthz')"]
CMD ["twenties", "serve", "--no-browser", "--port", "8020"]
