#include "harness/canvaskit.h"

#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "harness/scripts.h"

namespace sheen::execution {
namespace {

constexpr const char* package = "canvaskit/node_modules/canvaskit-wasm";

void print_image(std::ostream& script, const SkiaImage& image) {
    if (image.pixels.empty()) {
        script << "null";
        return;
    }
    script << "{width:" << image.width << ",height:" << image.height << ",isFiltered:" << image.is_filtered
           << ",pixels:";
    print_values(script, image.pixels);
    script << '}';
}

void print_child(std::ostream& script, const SkiaChild& child) {
    script << "{image:";
    print_image(script, child.image);
    script << ",colorMatrix:";
    print_values(script, child.color_matrix);
    script << ",blendMode:";
    print_string(script, child.blend_mode);
    script << "},";
}

void print_job(std::ostream& script, const SkiaDraw& job) {
    script << "{size:" << job.size << ",source:";
    print_string(script, job.source);
    script << ",uniforms:";
    print_values(script, job.uniforms);
    script << ",blended:";
    print_image(script, job.blended);
    script << ",destination:";
    print_image(script, job.destination);
    script << ",children:[";
    for (const SkiaChild& child : job.children) {
        print_child(script, child);
    }
    script << "]},\n";
}

void write_script(const std::string& path, const std::vector<SkiaDraw>& jobs) {
    std::ofstream script(path);
    script.precision(9);
    script << "const jobs = [\n";
    for (const SkiaDraw& job : jobs) {
        print_job(script, job);
    }
    script << "];\n" << read_file(SHEEN_HARNESS_FOLDER "/canvaskit.js");
}

std::vector<SkiaResult> read_results(const std::string& report) {
    std::istringstream lines(report);
    std::vector<SkiaResult> results;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (kind == "effect") {
            words >> results.emplace_back().slot_count;
        } else if (kind == "uniform") {
            SkiaUniform& uniform = results.back().uniforms.emplace_back();
            words >> uniform.name >> uniform.columns >> uniform.rows >> uniform.slot >> uniform.is_integer;
        } else if (kind == "pixels") {
            results.back().picture.assign(std::istream_iterator<int>(words), {});
        }
    }
    return results;
}

}  // namespace

bool has_canvaskit() {
    return succeeds("command -v node && test -d " + in_cache(package));
}

std::vector<SkiaResult> draw_in_canvaskit(const std::vector<SkiaDraw>& jobs) {
    const ScratchFolder folder;
    write_script(folder.path("draw.js"), jobs);
    std::vector<SkiaResult> results =
        read_results(run_command("node " + in_quotes(folder.path("draw.js")) + " " + in_cache(package)));
    if (results.size() != jobs.size()) {
        throw std::runtime_error("CanvasKit did not draw every job");
    }
    return results;
}

}  // namespace sheen::execution
