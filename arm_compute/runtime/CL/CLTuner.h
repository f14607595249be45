#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/ICLTuner.h"

#include <string>

namespace arm_compute
{
/// The number of candidate tilings measured per GEMM, in the order ranked by the cost model.
enum class CLTunerMode
{
    EXHAUSTIVE, ///< All.
    NORMAL,     ///< Twelve.
    RAPID       ///< Four.
};

/// Selects GEMM and convolution tilings by measuring them on the device, instead of using the cost model. It
/// does not tune one that a graph or a sketch fuses with other operators into one kernel.
///
/// Pass it to the scheduler before configuring functions or reshaping sessions. An untuned GEMM is measured
/// by its first run, which then takes tens of times as long, allocates, and waits for the device. The tuner
/// is thread-safe, and may be destroyed at any time.
class TIDEPOOL_EXPORT CLTuner : public ICLTuner
{
public:
    CLTuner(bool tune_new_kernels = true);

    /// If `tune_new_kernels` is false, only existing results are used.
    void set_tune_new_kernels(bool tune_new_kernels);
    bool tune_new_kernels() const;

    void set_tuner_mode(CLTunerMode mode);

    /// Merges the results in `filename`. If it is not a valid tuning file, throws, naming the line, and has
    /// no effect.
    void load_from_file(const std::string &filename);

    /// Atomically replaces `filename` with all results, including those of other devices. Returns whether it
    /// succeeded.
    bool save_to_file(const std::string &filename) const;
};
} // namespace arm_compute
