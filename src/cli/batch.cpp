#include "cli/batch.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <new>
#include <set>

#include "cli/brief_mutex.h"
#include "cli/job_runner.h"
#include "cli/task_queue.h"

namespace sheen::cli {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

std::string counted(size_t count, std::string_view noun) {
    return concat({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

/// Prints outcomes in the order of their numbers, in whatever order they come.
class Reporter {
public:
    Reporter(const CompileSettings& settings, size_t total)
        : settings_(settings),
          total_(total),
          shows_progress_(total > 1 && !settings.diagnostic_format && !settings.is_glslc &&
                          is_capable_terminal(STDERR_FILENO)),
          has_ended_(total) {}

    void take(size_t number, Outcome outcome) {
        // Most jobs have nothing to say, and need the lock only if another's words wait for them.
        if (outcome.has_nothing_to_say() && !shows_progress_) {
            has_ended_[number] = true;
            if (is_any_waiting_) {
                const std::lock_guard lock(mutex_);
                show_waiting();
            }
            return;
        }
        const std::lock_guard lock(mutex_);
        waiting_.emplace(number, std::move(outcome));
        is_any_waiting_ = true;
        has_ended_[number] = true;
        show_waiting();
        if (shows_progress_) {
            print_to_standard_error(
                concat({erase_line, "[", std::to_string(shown_ + waiting_.size()), "/", std::to_string(total_), "]"}));
        }
    }

    void show(const Outcome& outcome) {
        // Wrong options are wrong for every input, and once is enough to say so.
        if (status_ == ExitStatus::Usage) {
            return;
        }
        if (shows_progress_) {
            print_to_standard_error(erase_line);
        }
        if (!settings_.diagnostic_format) {
            print_to_standard_error(outcome.log);
        }
        diagnostics_.insert(diagnostics_.end(), outcome.diagnostics.begin(), outcome.diagnostics.end());
        status_ = std::max(
            {status_.load(), outcome.status, outcome.printed.empty() ? ExitStatus::Done : print(outcome.printed)});
    }

    ExitStatus status() const {
        return status_;
    }

    ExitStatus finish() const {
        if (settings_.diagnostic_format) {
            print_to_standard_error(format_diagnostics(diagnostics_, *settings_.diagnostic_format).text);
        } else if (settings_.is_glslc) {
            count_as_glslc();
        } else if (shows_progress_) {
            const std::string_view done = settings_.product == Product::Nothing ? " checked, " : " compiled, ";
            print_to_standard_error(
                concat({erase_line, std::to_string(shown_ - failed_), done, std::to_string(failed_), " failed\n"}));
        }
        return status_;
    }

private:
    void show_waiting() {
        for (; !waiting_.empty() && has_ended_[shown_]; ++shown_) {
            if (const auto next = waiting_.begin(); next->first == shown_) {
                show(next->second);
                failed_ += next->second.status != ExitStatus::Done ? 1 : 0;
                waiting_.erase(next);
            }
        }
        is_any_waiting_ = !waiting_.empty();
    }

    void count_as_glslc() const {
        const auto errors =
            static_cast<size_t>(std::ranges::count(diagnostics_, Severity::Error, &Diagnostic::severity));
        const size_t warnings = diagnostics_.size() - errors;
        if (!diagnostics_.empty() && status_ <= ExitStatus::Refused) {
            print_to_standard_error(
                concat({warnings != 0 ? counted(warnings, "warning") : "", warnings != 0 && errors != 0 ? " and " : "",
                        errors != 0 ? counted(errors, "error") : "", " generated.\n"}));
        }
    }

    const CompileSettings& settings_;
    size_t total_;
    bool shows_progress_;
    std::vector<std::atomic<bool>> has_ended_;
    std::atomic<bool> is_any_waiting_ = false;
    BriefMutex mutex_;
    std::map<size_t, Outcome> waiting_;
    std::vector<Diagnostic> diagnostics_;
    size_t shown_ = 0;
    size_t failed_ = 0;
    std::atomic<ExitStatus> status_ = ExitStatus::Done;
};

/// Asking for signals takes a lock that all threads share, so a thread asks at most once in a millisecond.
class SignalWatch {
public:
    bool sees_one() {
        const Clock::time_point now = Clock::now();
        if (now < next_look_) {
            return false;
        }
        next_look_ = now + std::chrono::milliseconds(1);
        return DeferredSignals::is_any_waiting();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point next_look_;
};

class Batch {
public:
    Batch(const CompileSettings& settings, const OutputPlan& plan)
        : settings_(settings),
          plan_(plan),
          jobs_per_task_(compiles_programs(settings) ? std::max<size_t>(1, settings.inputs.size()) : 1),
          task_count_(plan.jobs.size() / jobs_per_task_),
          reporter_(settings, task_count_) {}

    ExitStatus run() {
        TaskQueue queue(task_count_, settings_.thread_count);
        if (queue.has_several_threads()) {
            work_on_threads(queue);
        } else {
            queue.run([this](TaskQueue::Share& share) { work(share, false); });
        }
        if (reporter_.status() == ExitStatus::Done && checks_pipeline()) {
            reporter_.show(check_pipelines());
        }
        return reporter_.finish();
    }

private:
    void work(TaskQueue::Share& share, bool heeds_signals) {
        JobRunner runner(settings_, plan_, cache_);
        SignalWatch signals;
        for (size_t task = 0; share.take(task);) {
            if (reporter_.status() == ExitStatus::Usage || (heeds_signals && signals.sees_one())) {
                return;
            }
            Outcome outcome;
            try {
                outcome = runner.run(std::span(plan_.jobs).subspan(task * jobs_per_task_, jobs_per_task_));
            } catch (const std::bad_alloc&) {
                outcome.add({.status = Status::OutOfMemory}, plan_.jobs[task * jobs_per_task_].input->path);
            }
            reporter_.take(task, std::move(outcome));
        }
    }

    /// A signal would end the process while another thread writes, so it waits until each has ended its job.
    void work_on_threads(TaskQueue& queue) {
        std::string_view ignored;
        if (std::ranges::count(settings_.inputs, "-", &Input::path) != 0) {
            cache_.read("-", ignored);
        }
        const DeferredSignals deferred;
        queue.run([this](TaskQueue::Share& share) { work(share, true); });
    }

    /// The shaders of a folder are not taken for one pipeline.
    bool checks_pipeline() const {
        return settings_.product == Product::Nothing && !settings_.links && !settings_.has_folder_input &&
               settings_.inputs.size() > 1 && may_be_one_pipeline();
    }

    /// Checking a pipeline compiles the inputs again, which is spared where their endings show that they are none.
    bool may_be_one_pipeline() const {
        std::multiset<Stage> stages;
        for (const Input& input : settings_.inputs) {
            const std::optional<Stage> stage = input.stage ? input.stage : stage_from_file_name(input.path);
            if (!stage) {
                return true;
            }
            stages.insert(*stage);
        }
        stages.erase(Stage::Compute);
        return (!stages.empty() && std::ranges::adjacent_find(stages) == stages.end()) || may_hide_a_stage();
    }

    /// A pragma overrides an ending. The cache lacks the confined includes, and a file with zeros is a module or
    /// UTF-16.
    bool may_hide_a_stage() const {
        return settings_.confines_includes || cache_.any_holds("shader_stage") || cache_.any_holds({"\0", 1});
    }

    /// Gives the errors of the first combination that has any.
    Outcome check_pipelines() {
        BriefMutex mutex;
        std::atomic<size_t> first_failed = plan_.combinations.size();
        Outcome failure;
        TaskQueue(plan_.combinations.size(), settings_.thread_count).run([&](TaskQueue::Share& share) {
            JobRunner runner(settings_, plan_, cache_);
            for (size_t number = 0; share.take(number) && number < first_failed;) {
                Outcome outcome = runner.check_pipeline(plan_.combinations[number]);
                const std::lock_guard lock(mutex);
                if (outcome.status != ExitStatus::Done && number < first_failed) {
                    first_failed = number;
                    failure = std::move(outcome);
                }
            }
        });
        return failure;
    }

    const CompileSettings& settings_;
    const OutputPlan& plan_;
    size_t jobs_per_task_;
    size_t task_count_;
    FileCache cache_;
    Reporter reporter_;
};

}  // namespace

ExitStatus run_batch(const CompileSettings& settings) {
    OutputPlan plan;
    if (const Problem problem = plan_outputs(settings, plan)) {
        return fail(ExitStatus::Usage, *problem);
    }
    return Batch(settings, plan).run();
}

}  // namespace sheen::cli
