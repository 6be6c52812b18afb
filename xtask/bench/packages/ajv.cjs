// @ts-check
// Compiles a recursive schema, and validates with it.

const { Ajv } = require("ajv");

const validate = new Ajv({ allErrors: true, useDefaults: true }).compile({
  $id: "team",
  type: "object",
  required: ["name"],
  additionalProperties: false,
  properties: {
    name: { type: "string", pattern: "^\\p{Lu}" },
    size: { type: "integer", minimum: 1, default: 1 },
    teams: { type: "array", uniqueItems: true, items: { $ref: "team" } },
  },
});
for (const team of [{ name: "Équipe", teams: [{ name: "B" }] }, { name: "x", size: 0.5, teams: [{}, {}], extra: 1 }]) {
  console.log(validate(team), JSON.stringify(team), validate.errors?.map((error) => `${error.instancePath} ${error.message}`));
}
