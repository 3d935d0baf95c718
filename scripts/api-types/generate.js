/** Writes the types of the schemas in server/openapi, or with --check fails unless they are current. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { load } from "js-yaml";
import openapiTS, { astToString } from "openapi-typescript";

const folder = new URL("../../server/openapi/", import.meta.url);
const fragments = readdirSync(folder)
  .sort()
  .map((name) => load(readFileSync(new URL(name, folder), "utf8")));
const schemas = Object.assign({}, ...fragments.map(({ components }) => components?.schemas));
const types = await openapiTS(
  { ...fragments.find(({ openapi }) => openapi), paths: {}, components: { schemas } },
  {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
    emptyObjectsUnknown: true,
    defaultNonNullable: false,
  },
);
const source = `// Code generated from server/openapi by "make api-types". DO NOT EDIT.\n${astToString(types)}`;

const target = new URL("../../web/sdk/schema.d.ts", import.meta.url);
if (!process.argv.includes("--check")) writeFileSync(target, source);
else if (readFileSync(target, "utf8") !== source) {
  console.error('web/sdk/schema.d.ts is behind server/openapi. Run "make api-types".');
  process.exit(1);
}
