import { findNumber } from "./sha256.js";

self.onmessage = ({ data }) => self.postMessage(findNumber(data));
