/**
 * Runs a function in the page with the exports of some of the client's modules, to try a component
 * apart from the pages that use it. What it returns, if an element, is added to the page.
 */
export async function stage(page, modules, build, argument) {
  await page.locator("h1").waitFor();
  const client = await page.evaluateHandle(
    async (names) => {
      const { importModule } = window.hubbubModules["core/bundles.js"]();
      const loaded = await Promise.all(names.map((name) => importModule(`${name}.js`)));
      return Object.assign({ signal: new AbortController().signal }, ...loaded);
    },
    ["core/dom", ...modules],
  );
  const built = await client.evaluateHandle(build, argument);
  await built.evaluate(
    (node) => node instanceof Node && document.querySelector(".page").append(node),
  );
}
