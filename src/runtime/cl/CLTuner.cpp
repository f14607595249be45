#include "arm_compute/runtime/CL/CLTuner.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Files.h"
#include "src/runtime/cl/TuningTable.h"

namespace arm_compute
{
ICLTuner::ICLTuner() : _tuning(std::make_shared<gpu::TuningTable>()) {}

CLTuner::CLTuner(bool tune_new_kernels)
{
    set_tune_new_kernels(tune_new_kernels);
    set_tuner_mode(CLTunerMode::NORMAL);
}

void CLTuner::set_tune_new_kernels(bool tune_new_kernels)
{
    _tuning->is_measuring = tune_new_kernels;
}

bool CLTuner::tune_new_kernels() const
{
    return _tuning->is_measuring;
}

void CLTuner::set_tuner_mode(CLTunerMode mode)
{
    _tuning->max_trial_count = mode == CLTunerMode::RAPID ? 4 : mode == CLTunerMode::NORMAL ? 12 : SIZE_MAX;
}

void CLTuner::load_from_file(const std::string &filename)
{
    const auto load = [&]
    {
        const std::optional<std::string> text = platform::read_whole_file(filename);
        TIDEPOOL_THROW_IF(!text, "it is not a file that can be read");
        _tuning->parse(*text);
    };
    with_error_context(load, "CLTuner: cannot load {}", filename);
}

bool CLTuner::save_to_file(const std::string &filename) const
{
    return platform::replace_file(filename, _tuning->serialize());
}
} // namespace arm_compute
