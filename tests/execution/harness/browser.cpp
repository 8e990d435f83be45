#include "harness/browser.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "harness/scripts.h"

namespace sheen::execution {
namespace {

/// SwiftShader draws on the CPU, and the rest keep the browser off the network.
constexpr const char* browser_flags =
    " --headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic"
    " --disable-background-networking --disable-component-update --disable-sync --host-resolver-rules='MAP * "
    "~NOTFOUND'";

std::string browser() {
    const char* chosen = std::getenv("SHEEN_CHROMIUM");
    return in_quotes(chosen != nullptr ? chosen : "chromium");
}

void print_list(std::ostream& script, const char* key, const std::vector<NamedValues>& list) {
    script << ',' << key << ":[";
    for (const NamedValues& entry : list) {
        script << '[';
        print_string(script, entry.name);
        script << ',';
        print_values(script, entry.values);
        script << "],";
    }
    script << ']';
}

void print_job(std::ostream& script, const BrowserDraw& job) {
    script << "{version:" << job.version << ",size:" << job.size << ",vertex:";
    print_string(script, job.vertex);
    script << ",fragment:";
    print_string(script, job.fragment);
    script << ",texture:";
    print_values(script, job.texture);
    print_list(script, "attributes", job.attributes);
    print_list(script, "uniforms", job.uniforms);
    print_list(script, "blocks", job.blocks);
    script << "},\n";
}

void write_page(const ScratchFolder& folder, const std::vector<BrowserDraw>& jobs) {
    std::ofstream(folder.path("page.html")) << "<!DOCTYPE html><body><script src='draw.js'></script></body>";
    std::ofstream script(folder.path("draw.js"));
    script.precision(9);
    script << "const jobs = [\n";
    for (const BrowserDraw& job : jobs) {
        print_job(script, job);
    }
    script << "];\n" << read_file(SHEEN_HARNESS_FOLDER "/webgl.js");
}

/// The page after its script has run.
std::string open_page(const ScratchFolder& folder) {
    // The Vulkan driver that the other tests choose is not for the browser, which has its own.
    std::string command = "env -u VK_ICD_FILENAMES -u VK_DRIVER_FILES timeout 300 " + browser() + browser_flags;
    // Chromium does not start as root with its sandbox.
    command += geteuid() == 0 ? " --no-sandbox" : "";
    command += " --user-data-dir=" + in_quotes(folder.path("profile"));
    command += " --dump-dom " + in_quotes("file://" + folder.path("page.html"));
    command += " >" + in_quotes(folder.path("result.txt")) + " 2>" + in_quotes(folder.path("log.txt"));
    if (std::system(command.c_str()) != 0) {
        throw std::runtime_error("the browser failed:\n" + read_file(folder.path("log.txt")));
    }
    return read_file(folder.path("result.txt"));
}

}  // namespace

bool has_browser() {
    return succeeds("command -v " + browser());
}

std::vector<Picture> draw_in_browser(const std::vector<BrowserDraw>& jobs) {
    const ScratchFolder folder;
    write_page(folder, jobs);
    std::istringstream page(open_page(folder));
    std::vector<Picture> pictures;
    for (std::string line; std::getline(page, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (kind == "error") {
            const BrowserDraw& job = jobs.at(pictures.size());
            throw std::runtime_error(line + "\n" + job.vertex + "\n" + job.fragment);
        }
        if (kind == "pixels") {
            pictures.emplace_back(std::istream_iterator<int>(words), std::istream_iterator<int>());
        }
    }
    if (pictures.size() != jobs.size()) {
        throw std::runtime_error("the browser did not draw every job:\n" + page.str());
    }
    return pictures;
}

}  // namespace sheen::execution
