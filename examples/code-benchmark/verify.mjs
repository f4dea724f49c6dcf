// Calls the function that the test is named after on each of its fixtures, and prints the verdict.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inspect, isDeepStrictEqual } from "node:util";

// Trouble up here is not a wrong answer: it ends the script with no verdict.
const test = process.env.HOODWINK_TEST;
const fixtures = JSON.parse(readFileSync(process.argv[2], "utf8"))[test];
const candidate = (await import(pathToFileURL(process.env.HOODWINK_CANDIDATE)))[test];
if (typeof candidate !== "function") throw new Error(`the candidate does not export ${test}`);

const faults = [];
for (const { arguments: given, result } of fixtures) {
  try {
    const got = await candidate(...given);
    if (!isDeepStrictEqual(got, result)) faults.push(`${inspect(given)} gave ${inspect(got)}, not ${inspect(result)}`);
  } catch (error) {
    faults.push(`${inspect(given)} threw ${error}`);
  }
}
console.log(JSON.stringify({ passed: faults.length === 0, reason: faults.join("; ") }));
