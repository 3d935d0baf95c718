/** The types that any module's JSDoc may name without importing them. */
import * as schema from "./sdk/schema.js";

declare global {
  /** The API's shapes, such as `Api.Contest`. */
  export import Api = schema;

  type Page = import("./core/router.js").Page;
  type Child = import("./core/dom.js").Child;
  type Attributes = import("./core/dom.js").Attributes;
  type Resource = import("./core/resource.js").Resource;
  type Frame = import("./sdk/live.js").Frame;
  type Run = import("./ui/action.js").Run;
  type Values = import("./ui/form.js").Values;
}
