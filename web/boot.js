// Starts the client, or says why it cannot. It is part of each page's HTML, so it runs even when no
// file can be fetched, and it is ES5, so it runs in browsers that are too old for the rest.

var RETRY_MS = 1000;

var assets = document.getElementsByTagName("script")[0].getAttribute("data-assets");

/** Shows one of the sentences in index.html. @param {string} id */
function say(id) {
  var sentence = document.getElementById(id);
  if (sentence) sentence.removeAttribute("hidden");
}

/** The least that the fallbacks build on. Older syntax shows itself by a SyntaxError. */
function isServed() {
  return (
    "noModule" in document.createElement("script") &&
    typeof Promise.allSettled === "function" &&
    typeof Intl.ListFormat === "function"
  );
}

/** Whether the browser has all that web/fallbacks would give it. */
function isRecent() {
  var features = [
    AbortSignal.prototype.throwIfAborted,
    Array.prototype.at,
    Element.prototype.replaceChildren,
    Intl.supportedValuesOf,
    document.createElement("dialog").showModal,
    window.BroadcastChannel,
  ];
  return features.every(Boolean);
}

/**
 * A browser never asks twice for a module that failed, so the page starts over once the file can be
 * had, or has moved in an upgrade.
 * @param {string} url
 */
function reloadWhenAnswered(url) {
  function again() {
    say("unreachable");
    reloadWhenAnswered(url);
  }
  function ask() {
    fetch(url, { cache: "no-store", method: "HEAD" }).then(function (answer) {
      if (answer.ok || answer.status === 404) location.reload();
      else again();
    }, again);
  }
  setTimeout(ask, RETRY_MS * (1 + Math.random()));
}

/** @param {string} bundle @param {() => void} [next] */
function run(bundle, next) {
  var script = document.createElement("script");
  script.type = "module";
  script.src = assets + bundle + "/bundle.js";
  script.onload = next || null;
  script.onerror = function () {
    reloadWhenAnswered(script.src);
  };
  document.head.appendChild(script);
}

function runCore() {
  run("core");
}

/** They read the style sheet, so it must have loaded. */
function runFallbacks() {
  run("fallbacks", runCore);
}

/** @param {ErrorEvent} event */
function onError(event) {
  var style = /** @type {HTMLLinkElement} */ (document.getElementById("style"));
  if (event.target === style) reloadWhenAnswered(style.href);
  if (event.error instanceof SyntaxError) say("too-old");
}

if (isServed()) addEventListener("error", onError, true);
document.addEventListener("DOMContentLoaded", function () {
  if (!isServed()) say("too-old");
  else if (isRecent()) runCore();
  else addEventListener("load", runFallbacks);
});
