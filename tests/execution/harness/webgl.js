// Draws each of `jobs` in a WebGL context of its own, and leaves a line for each in the page: "pixels" and their bytes,
// or "error" and the reason. browser.cpp puts the jobs before this script, and browser.h describes them.
"use strict";

function compile(gl, stage, source) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
        throw new Error(gl.getShaderInfoLog(shader));
    }
    return shader;
}

function link(gl, job) {
    const program = gl.createProgram();
    gl.attachShader(program, compile(gl, gl.VERTEX_SHADER, job.vertex));
    gl.attachShader(program, compile(gl, gl.FRAGMENT_SHADER, job.fragment));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        throw new Error(gl.getProgramInfoLog(program));
    }
    return program;
}

function upload(gl, target, values) {
    const buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, new Float32Array(values), gl.STATIC_DRAW);
    return buffer;
}

function setAttribute(gl, program, name, values) {
    const location = gl.getAttribLocation(program, name);
    if (location < 0) {
        throw new Error("the program has no attribute " + name);
    }
    upload(gl, gl.ARRAY_BUFFER, values);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 0, 0);
}

function typeOfUniform(gl, program, name) {
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); ++index) {
        const uniform = gl.getActiveUniform(program, index);
        if (uniform.name === name || uniform.name === name + "[0]") {
            return uniform.type;
        }
    }
    throw new Error("the program has no uniform " + name);
}

function setUniform(gl, program, name, values) {
    const location = gl.getUniformLocation(program, name);
    const setters = {
        [gl.FLOAT]: () => gl.uniform1fv(location, values),
        [gl.FLOAT_VEC2]: () => gl.uniform2fv(location, values),
        [gl.FLOAT_VEC3]: () => gl.uniform3fv(location, values),
        [gl.FLOAT_VEC4]: () => gl.uniform4fv(location, values),
        [gl.FLOAT_MAT2]: () => gl.uniformMatrix2fv(location, false, values),
        [gl.FLOAT_MAT3]: () => gl.uniformMatrix3fv(location, false, values),
        [gl.FLOAT_MAT4]: () => gl.uniformMatrix4fv(location, false, values),
        [gl.INT]: () => gl.uniform1iv(location, values),
        [gl.BOOL]: () => gl.uniform1iv(location, values),
    };
    setters[typeOfUniform(gl, program, name)]();
}

function setBlock(gl, program, name, values) {
    const index = gl.getUniformBlockIndex(program, name);
    if (index === gl.INVALID_INDEX) {
        throw new Error("the program has no block " + name);
    }
    gl.uniformBlockBinding(program, index, index);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, index, upload(gl, gl.UNIFORM_BUFFER, values));
}

function setTexture(gl, texels) {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

function draw(job) {
    const canvas = document.createElement("canvas");
    canvas.width = job.size;
    canvas.height = job.size;
    const gl = canvas.getContext(job.version === 1 ? "webgl" : "webgl2", {antialias: false});
    if (gl === null) {
        throw new Error("the browser has no WebGL " + job.version);
    }
    gl.getSupportedExtensions().forEach((name) => gl.getExtension(name));
    const program = link(gl, job);
    gl.useProgram(program);
    job.attributes.forEach(([name, values]) => setAttribute(gl, program, name, values));
    job.uniforms.forEach(([name, values]) => setUniform(gl, program, name, values));
    job.blocks.forEach(([name, values]) => setBlock(gl, program, name, values));
    if (job.texture.length > 0) {
        setTexture(gl, job.texture);
    }
    gl.disable(gl.DITHER);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const pixels = new Uint8Array(4 * job.size * job.size);
    gl.readPixels(0, 0, job.size, job.size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) {
        throw new Error("WebGL error " + error);
    }
    return pixels;
}

function report(job) {
    try {
        return "pixels " + draw(job).join(" ");
    } catch (error) {
        return "error " + error.message.replace(/\s+/g, " ");
    }
}

document.body.textContent = "\n" + jobs.map(report).join("\n") + "\n";
