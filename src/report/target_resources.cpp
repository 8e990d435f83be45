#include "report/target_resources.h"

#include "base/fixed_text.h"

namespace sheen::report {
namespace {

/// By `TargetResourceKind`.
constexpr FixedText<14> kind_names[] = {"UNIFORM_BUFFER", "STORAGE_BUFFER", "TEXTURE", "IMAGE", "SAMPLER", "UNIFORM"};

std::string_view name_of(TargetResourceKind kind) {
    return kind_names[static_cast<size_t>(kind)].view();
}

Node describe_resource(const TargetResource& resource) {
    Node node = object();
    node.set("name", text(resource.name));
    node.set("source_name", text(resource.source_name));
    node.set("kind", text(name_of(resource.kind)));
    node.set("set", number_or_null(resource.set));
    node.set("binding", number_or_null(resource.binding));
    node.set("group", number(resource.group));
    node.set("slot", number(resource.slot));
    node.set("count", number(resource.count));
    node.set("writable", boolean(resource.is_writable));
    return node;
}

}  // namespace

Node describe_target_resources(const std::vector<TargetResource>& resources) {
    return list_of(resources, describe_resource);
}

std::vector<std::vector<std::string>> tabulate_target_resources(const std::vector<TargetResource>& resources) {
    std::vector<std::vector<std::string>> rows = {{"Group", "Slot", "Kind", "Count", "Name", "In the source"}};
    for (const TargetResource& resource : resources) {
        rows.push_back({std::to_string(resource.group), std::to_string(resource.slot),
                        std::string(name_of(resource.kind)).append(resource.is_writable ? ", writable" : ""),
                        std::to_string(resource.count), resource.name, resource.source_name});
    }
    return rows;
}

}  // namespace sheen::report
