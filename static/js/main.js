// What every page needs. A campaign's pages add campaign.js.
import "./controls.js";
import "./dialog.js";
import "./gauges.js";
import "./installing.js";
import "./menus.js";
import "./requests.js";
import "./times.js";
import "./unsent.js";
import "./uploads.js";

// htmx wires the page's buttons at this event, which waits for every module. See forms.css.
document.addEventListener("DOMContentLoaded", () => (document.documentElement.dataset.ready = ""));
