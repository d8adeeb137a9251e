// A browser that joins as another tablet must not open offline with the last one's games.

import { forgetGames } from "./offline.js";

document.addEventListener("submit", forgetGames);
