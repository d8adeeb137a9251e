// Starts Swagger UI, which the content security policy would not let an inline script do.

const reference = document.getElementById("reference");

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  // Deep links would put a link inside each button, which a screen reader cannot reach.
  deepLinking: false,
  defaultModelsExpandDepth: -1,
  showMutatedRequest: false,
  // Lets someone who is signed in try a request without a token.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
