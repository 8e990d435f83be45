// Runs each job of a JSON file on Dawn, and prints one line for each: "words ..." for each buffer or for the picture, and then
// "done", or "error MESSAGE". A job with neither `groups` nor `size` is only compiled. dawn.cpp writes the jobs.
//
// node dawn.js WEBGPU_PACKAGE JOBS

const fs = require("fs");
const {pathToFileURL} = require("url");

const formats = ["rgba32float", "r32sint", "r32uint"];  // By TexelFormat.

function makeBuffer(device, words, usage) {
    const buffer = device.createBuffer({size: 4 * words.length, usage: usage | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST});
    device.queue.writeBuffer(buffer, 0, new Uint32Array(words));
    return buffer;
}

function makeTexture(device, {words, format, width, height, layers, levels}) {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({size: [width, height, layers], mipLevelCount: levels, format: formats[format], usage});
    let offset = 0;
    for (let mipLevel = 0; mipLevel < levels; ++mipLevel) {
        const size = [Math.max(width >> mipLevel, 1), Math.max(height >> mipLevel, 1), layers];
        const bytesPerRow = size[0] * (format === 0 ? 16 : 4);
        device.queue.writeTexture({texture, mipLevel}, new Uint32Array(words), {offset, bytesPerRow, rowsPerImage: size[1]}, size);
        offset += bytesPerRow * size[1] * layers;
    }
    return texture;
}

// Gives its entry in the layout, and what is bound.
function makeResource(device, resource) {
    if (resource.kind === "sampler") {
        const filter = resource.isFiltered ? "linear" : "nearest";
        return [{sampler: {}}, device.createSampler({magFilter: filter, minFilter: filter})];
    }
    if (resource.kind === "texture") {
        const viewDimension = resource.layers > 1 ? "2d-array" : "2d";
        const sampleType = ["float", "sint", "uint"][resource.format];
        return [{texture: {sampleType, viewDimension}}, makeTexture(device, resource).createView({dimension: viewDimension})];
    }
    const usage = resource.kind === "uniform" ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE;
    return [{buffer: {type: resource.kind}}, {buffer: makeBuffer(device, resource.words, usage)}];
}

function bind(device, resources, visibility) {
    const made = resources.map((resource) => makeResource(device, resource));
    const layout = device.createBindGroupLayout({entries: made.map(([entry], index) => ({...entry, binding: resources[index].slot, visibility}))});
    const entries = made.map(([, resource], index) => ({resource, binding: resources[index].slot}));
    return {
        layout: device.createPipelineLayout({bindGroupLayouts: [layout]}),
        group: device.createBindGroup({layout, entries}),
        buffers: made.map(([, resource]) => resource.buffer),
    };
}

// `copy` fills a buffer of that size.
async function readBack(device, size, copy) {
    const staging = device.createBuffer({size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
    const encoder = device.createCommandEncoder();
    copy(encoder, staging);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ);
    return Array.from(new Uint32Array(staging.getMappedRange()));
}

async function dispatch(device, job, [module]) {
    const {layout, group, buffers} = bind(device, job.resources, GPUShaderStage.COMPUTE);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({layout, compute: {module, constants: job.constants}}));
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(...job.groups);
    pass.end();
    device.queue.submit([encoder.finish()]);
    const read = (buffer) => readBack(device, buffer.size, (copier, staging) => copier.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size));
    return Promise.all(buffers.map((buffer) => (buffer ? read(buffer) : [])));
}

async function draw(device, job, [vertex, fragment]) {
    const {layout, group} = bind(device, job.resources, GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT);
    const size = [job.size, job.size];
    const texture = device.createTexture({size, format: formats[0], usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC});
    const attributes = Array.from({length: job.attributeCount}, (_, index) => ({shaderLocation: index, offset: 16 * index, format: "float32x4"}));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({colorAttachments: [{view: texture.createView(), loadOp: "clear", storeOp: "store"}]});
    pass.setPipeline(device.createRenderPipeline({
        layout,
        vertex: {module: vertex, buffers: attributes.length ? [{arrayStride: 16 * attributes.length, attributes}] : []},
        fragment: {module: fragment, targets: [{format: formats[0]}]},
    }));
    pass.setBindGroup(0, group);
    if (attributes.length) {
        pass.setVertexBuffer(0, makeBuffer(device, job.vertices, GPUBufferUsage.VERTEX));
    }
    pass.draw(job.vertexCount);
    pass.end();
    device.queue.submit([encoder.finish()]);
    const rowWords = 64 * Math.ceil(job.size / 16);
    const bytesPerRow = 4 * rowWords;
    const words = await readBack(device, bytesPerRow * job.size, (copier, buffer) => copier.copyTextureToBuffer({texture}, {buffer, bytesPerRow}, size));
    return [words.filter((_, index) => index % rowWords < 4 * job.size)];
}

async function run(device, job) {
    device.pushErrorScope("validation");
    const modules = job.texts.map((code) => device.createShaderModule({code}));
    const work = job.groups ? dispatch : job.size ? draw : async () => [];
    const results = await work(device, job, modules);
    const error = await device.popErrorScope();
    const lines = error ? [`error ${error.message.replaceAll("\n", " | ")}`] : [...results.map((words) => `words ${words.join(" ")}`), "done"];
    fs.writeSync(1, lines.join("\n") + "\n");
}

async function main([webgpu, file]) {
    const {create, globals} = await import(pathToFileURL(`${webgpu}/index.js`));
    Object.assign(globalThis, globals);
    const jobs = JSON.parse(fs.readFileSync(file));
    const runs = jobs.some((job) => job.groups || job.size);
    globalThis.dawn = create([runs ? "backend=vulkan" : "backend=null"]);
    const adapter = await globalThis.dawn.requestAdapter();
    const device = await adapter.requestDevice({requiredFeatures: [...adapter.features]});
    for (const job of jobs) {
        await run(device, job);
    }
}

main(process.argv.slice(2)).then(() => process.exit(0), (error) => {
    console.error(error);
    process.exit(1);
});
