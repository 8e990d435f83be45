// Draws a runtime effect in CanvasKit as a PNG. Of its uniforms, iResolution and iTime are set, and the others are zero.
//
//     node draw_effect.js PACKAGE WIDTH HEIGHT SECONDS PICTURE <effect
"use strict";

const fs = require("fs");

const [packageFolder, width, height, seconds, picture] = process.argv.slice(2);
const values = {iResolution: [Number(width), Number(height), 1], iTime: [Number(seconds)]};

function makeUniforms(effect) {
    const uniforms = new Float32Array(effect.getUniformFloatCount());
    for (let index = 0; index < effect.getUniformCount(); ++index) {
        uniforms.set(values[effect.getUniformName(index)] ?? [], effect.getUniform(index).slot);
    }
    return uniforms;
}

function draw(kit) {
    const effect = kit.RuntimeEffect.Make(fs.readFileSync(0, "utf8"), (complaint) => {
        throw new Error(complaint);
    });
    const surface = kit.MakeSurface(Number(width), Number(height));
    const paint = new kit.Paint();
    paint.setShader(effect.makeShader(makeUniforms(effect)));
    surface.getCanvas().drawPaint(paint);
    fs.writeFileSync(picture, surface.makeImageSnapshot().encodeToBytes());
}

require(packageFolder)().then(draw);
