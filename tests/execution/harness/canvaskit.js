// Draws each of `jobs` on the CPU, and prints its uniforms and its pixels. canvaskit.cpp puts the jobs before this
// script, and canvaskit.h describes them.

function imageInfo(kit, width, height) {
    return {
        width,
        height,
        colorType: kit.ColorType.RGBA_8888,
        alphaType: kit.AlphaType.Premul,
        colorSpace: kit.ColorSpace.SRGB,
    };
}

function makeImageShader(kit, image) {
    const made = kit.MakeImage(imageInfo(kit, image.width, image.height), image.pixels, 4 * image.width);
    const filter = image.isFiltered ? kit.FilterMode.Linear : kit.FilterMode.Nearest;
    return made.makeShaderOptions(kit.TileMode.Clamp, kit.TileMode.Clamp, filter, kit.MipmapMode.None);
}

// CanvasKit documents only shaders as children. The pinned release hands any of the three kinds on to Skia.
function makeChild(kit, child) {
    if (child.image !== null) {
        return makeImageShader(kit, child.image);
    }
    if (child.blendMode !== "") {
        return kit.Blender.Mode(kit.BlendMode[child.blendMode]);
    }
    return kit.ColorFilter.MakeMatrix(child.colorMatrix);
}

function makeEffect(kit, job) {
    const factory = job.destination === null ? kit.RuntimeEffect.Make : kit.RuntimeEffect.MakeForBlender;
    let complaint = "";
    const effect = factory(job.source, (text) => {
        complaint = text;
    });
    if (effect === null) {
        throw new Error(complaint);
    }
    return effect;
}

function fill(kit, canvas, shader, blender) {
    if (shader === null || blender === null) {
        throw new Error("the uniforms or the children do not fit the effect");
    }
    const paint = new kit.Paint();
    paint.setShader(shader);
    paint.setBlender(blender);
    canvas.drawPaint(paint);
}

function draw(kit, job, effect) {
    const memory = kit.Malloc(Uint8Array, 4 * job.size * job.size);
    const surface = kit.MakeRasterDirectSurface(imageInfo(kit, job.size, job.size), memory, 4 * job.size);
    const canvas = surface.getCanvas();
    const replace = kit.Blender.Mode(kit.BlendMode.Src);
    if (job.destination === null) {
        const children = job.children.map((child) => makeChild(kit, child));
        fill(kit, canvas, effect.makeShaderWithChildren(job.uniforms, children), replace);
    } else {
        fill(kit, canvas, makeImageShader(kit, job.destination), replace);
        fill(kit, canvas, makeImageShader(kit, job.blended), effect.makeBlender(job.uniforms));
    }
    surface.flush();
    return memory.toTypedArray();
}

function report(kit, job) {
    const effect = makeEffect(kit, job);
    console.log(`effect ${effect.getUniformFloatCount()}`);
    for (let index = 0; index < effect.getUniformCount(); ++index) {
        const {columns, rows, slot, isInteger} = effect.getUniform(index);
        console.log(`uniform ${effect.getUniformName(index)} ${columns} ${rows} ${slot} ${Number(isInteger)}`);
    }
    console.log("pixels " + draw(kit, job, effect).join(" "));
}

require(process.argv[2])()
    .then((kit) => jobs.forEach((job) => report(kit, job)))
    .catch((error) => {
        console.error(error.message);
        process.exitCode = 1;
    });
