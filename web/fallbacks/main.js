/**
 * What the client uses and the oldest browsers that we serve lack. boot.js runs this first, in those
 * browsers only. Each fallback does as much as the client needs, and no more.
 */
import "./builtins.js";
import "./signals.js";
import "./elements.js";
import "./dialog.js";
import "./broadcast.js";
import "./flex-gap.js";
