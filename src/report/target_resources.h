#pragma once

#include <string>
#include <vector>

#include "report/tree.h"
#include "sheen/result.h"

namespace sheen::report {

Node describe_target_resources(const std::vector<TargetResource>& resources);

/// The first row has the titles.
std::vector<std::vector<std::string>> tabulate_target_resources(const std::vector<TargetResource>& resources);

}  // namespace sheen::report
