// What every page needs. A campaign's pages add campaign.js.
import "./controls.js";
import "./dialog.js";
import "./gauges.js";
import "./menus.js";
import "./requests.js";
import "./times.js";
import "./unsent.js";
import "./uploads.js";
