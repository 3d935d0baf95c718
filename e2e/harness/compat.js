/** What the oldest browsers that we serve lack, by MDN's compatibility data. */
import { createRequire } from "node:module";

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** web/bundle.go lowers syntax to the same versions. */
export const OLDEST = { safari_ios: 15, webview_android: 80 };

const release = (text) => Number.parseFloat(String(text).replace("≤", ""));

/** Whether one of these browsers lacks a feature. */
export const isLacking = (feature, browsers = Object.keys(OLDEST)) =>
  browsers.some(
    (browser) =>
      ![feature.__compat.support[browser] ?? []]
        .flat()
        .filter(({ flags, prefix, alternative_name }) => !(flags || prefix || alternative_name))
        .some(
          ({ version_added, version_removed }) =>
            release(version_added) <= OLDEST[browser] &&
            !(release(version_removed) <= OLDEST[browser]),
        ),
  );

const partsOf = (features) => Object.entries(features).filter(([, part]) => part.__compat);

/** The names of the lacking features in a group, such as `compat.css.selectors`. */
export const lackingIn = (group, browsers) =>
  partsOf(group)
    .filter(([, feature]) => isLacking(feature, browsers))
    .map(([name]) => name);

/** Every global, as "Array", and every member of one, as "Array.at", with its data. */
export const SCRIPT_FEATURES = [...partsOf(compat.api), ...partsOf(compat.javascript.builtins)]
  .filter(([name]) => name !== "WebAssembly")
  .flatMap(([owner, feature]) => [
    [owner, feature],
    ...partsOf(feature)
      .map(([name, member]) => [`${owner}.${name.replace(/_static$/, "")}`, member])
      .filter(([name]) => /^\w+\.[a-zA-Z\d]+$/.test(name) && name !== `${owner}.${owner}`),
  ]);
