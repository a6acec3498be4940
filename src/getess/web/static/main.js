// Each of these modules registers its screens.
import "./search/screen.js";
import "./views/screen.js";
import "./entity/screen.js";
import "./ontology/screen.js";
import "./sparql/screen.js";
import "./sparql/reference.js";
import "./extract/screen.js";
import "./review/screen.js";
import "./portal/index.js";

import { errorState } from "./parts/states.js";
import { fill } from "./shell/dom.js";
import { startFrame } from "./shell/frame.js";
import { startRouter } from "./shell/router.js";
import { loadStatus } from "./shell/session.js";
import { takeTokenFromUrl } from "./shell/token.js";

takeTokenFromUrl();
addEventListener("hashchange", () => takeTokenFromUrl() && location.reload());
try {
  await loadStatus();
  startFrame();
  startRouter();
} catch (error) {
  fill(
    document.getElementById("main"),
    errorState(error, () => location.reload(), "h1"),
  );
}
