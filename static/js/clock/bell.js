// The clock's sounds. A browser allows them only after someone has clicked or typed on the page.

// They differ in pitch as well as in strokes, so that nobody stops playing at the warning.
export const TIME = { strokes: 3, pitch: 660 };
export const WARNING = { strokes: 1, pitch: 990 };
export const NEXT_GAME = { strokes: 2, pitch: 520 };

const request = document.getElementById("sound");
const audio = new AudioContext();

function showRequest() {
  if (request) request.hidden = audio.state === "running";
}

export function ring({ strokes, pitch }) {
  // Sounds made while it is not allowed would all play at the first click.
  if (audio.state !== "running") return;
  for (let stroke = 0; stroke < strokes; stroke++) {
    const start = audio.currentTime + stroke * 0.9;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.45, start);
    volume.gain.exponentialRampToValueAtTime(0.01, start + 0.85);
    volume.connect(audio.destination);
    for (const frequency of [pitch, 2 * pitch]) {
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      tone.connect(volume);
      tone.start(start);
      tone.stop(start + 0.85);
    }
  }
}

for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => audio.resume());
audio.addEventListener("statechange", showRequest);
// So that whoever sets the screen up can judge the volume.
request?.addEventListener("click", () => audio.resume().then(() => ring(TIME)));
showRequest();
