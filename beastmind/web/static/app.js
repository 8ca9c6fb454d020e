// The server draws every view. These modules send what was tapped, and show what comes back.
import "./dragging.js";
import "./forms.js";
import "./keys.js";
import "./live.js";
import { arrive } from "./page.js";

arrive();
