import "./controls.js";
import "./composer.js";
import "./live.js";
import "./print.js";
import "./requests.js";
import "./times.js";
