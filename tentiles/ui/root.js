// NiceGUI lets a browser keep this file for good, so the page itself is in static/.
export { default } from "/static/page.js";
