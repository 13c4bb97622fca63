import "./controls.js";
import "./composer.js";
import "./live.js";
import "./map.js";
import "./print.js";
import "./reading.js";
import "./requests.js";
import "./times.js";
