import assert from "node:assert/strict";
import { test } from "node:test";
import { splitLinks } from "../../web/ui/inline-text.js";

test("web links are found, and end where a reader would say", () => {
  for (const marked of [
    "see «https://a.example/x?y=1&z=2#top», then «http://b.example:8080».",
    "(«https://a.example/wiki/Go_(game)») and [«https://a.example/x»]!",
    "看«https://a.example/x»这个，和«https://a.example/wiki/车牌»。",
    '"«https://a.example/Köln»" <«HTTPS://A.EXAMPLE/»>',
    "«https://bank.example»@evil.example «https://a.example/»\u202efdp.exe",
    "«https://a.example/wiki/Нью-Йорк», «https://a.example/wiki/भारत» «https://a.example/?q=東京タワー»、",
    "«https://my_site.a.example»에서 «https://a.example/x»です «https://a.example»看",
    "https://münchen.example/x https://www.über.example https://b\u0430nk.example",
    "javascript:alert(1) data:text/html,x ftp://a.example https:// xhttps://a.example a.example",
  ]) {
    const parts = splitLinks(marked.replace(/[«»]/g, ""));
    assert.equal(
      parts.map((part) => (typeof part === "string" ? part : `«${part.link}»`)).join(""),
      marked,
    );
  }
});
