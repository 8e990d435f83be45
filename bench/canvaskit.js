// Times CanvasKit's RuntimeEffect.Make. effects.py drives it:
//
//     node canvaskit.js PACKAGE select|time REPETITIONS <paths
//
// `select` prints a line for each path: whether CanvasKit accepts it. `time` prints a line for each repetition: the
// nanoseconds of CPU time that one pass over all the effects takes.
"use strict";

const fs = require("fs");

const [packageFolder, mode, repetitions] = process.argv.slice(2);
const warmUpSeconds = 2;
const repetitionSeconds = 0.5;

function cpuSeconds() {
    const usage = process.cpuUsage();
    return (usage.user + usage.system) / 1e6;
}

function make(kit, effect, suffix) {
    const factory = effect.path.endsWith(".rtb") ? kit.RuntimeEffect.MakeForBlender : kit.RuntimeEffect.Make;
    const made = factory(effect.text + suffix, () => {});
    if (made !== null) {
        made.delete();
    }
    return made !== null;
}

let passCount = 0;

// No text comes twice, so no cache can answer.
function runPass(kit, effects) {
    const suffix = `\n// ${++passCount}\n`;
    for (const effect of effects) {
        if (!make(kit, effect, suffix)) {
            throw new Error("refused: " + effect.path);
        }
    }
}

function timePasses(kit, effects, seconds) {
    const start = cpuSeconds();
    const firstPass = passCount;
    let elapsed = 0;
    while (elapsed < seconds) {
        runPass(kit, effects);
        elapsed = cpuSeconds() - start;
    }
    return (1e9 * elapsed) / (passCount - firstPass);
}

require(packageFolder)().then((kit) => {
    const paths = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
    const effects = paths.map((path) => ({path, text: fs.readFileSync(path, "utf8")}));
    if (mode === "select") {
        effects.forEach((effect) => console.log(make(kit, effect, "") ? "1" : "0"));
        return;
    }
    runPass(kit, effects);
    timePasses(kit, effects, warmUpSeconds);
    for (let count = 0; count < Number(repetitions); ++count) {
        console.log(String(timePasses(kit, effects, repetitionSeconds)));
    }
});
