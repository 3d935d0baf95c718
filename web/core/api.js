export * from "../sdk/api.js";
