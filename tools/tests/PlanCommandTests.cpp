#include "tools/tests/CommandFixture.h"

namespace arm_compute::test
{
namespace
{
namespace fs = std::filesystem;

/// A temporary directory with a table of three buffers, of which at most 150 bytes are alive together.
/// Aligned to 64 they need 164 bytes, and only one plan takes so few.
class PlanCommandFixture : public TemporaryDirectory
{
public:
    PlanCommandFixture() { write("in.csv", "id,lower,upper,size\na,0,2,100\nb,1,3,50\nc,2,4,70\n"); }

    std::string run_expecting_success(const Arguments &options) const
    {
        return run_tidepool({"plan", path("in.csv")}, options, true);
    }
    std::string run_expecting_failure(const Arguments &options) const
    {
        return run_tidepool({"plan", path("in.csv")}, options, false);
    }
};
} // namespace

TEST_CASE_METHOD(PlanCommandFixture, "plan reports the arena and writes the offsets and a picture")
{
    CHECK_THAT(run_expecting_success({"--alignment=64", "--capacity=164", "--output", path("out.csv"),
                                      "--svg", path("out.svg")}),
               contains_text("arena:       164 bytes") && contains_text("lower bound: 150 bytes"));
    CHECK(read("out.csv") == "id,lower,upper,size,offset\na,0,2,100,64\nb,1,3,50,0\nc,2,4,70,64\n");
    CHECK_THAT(read("out.svg"), contains_text("</svg>"));
    CHECK(count_files() == 3);
}

TEST_CASE_METHOD(PlanCommandFixture, "plan searches for a proof only when it is given the time")
{
    CHECK_THAT(run_expecting_success({}), contains_text("150 bytes") && contains_text("optimal:     proven"));
    CHECK_THAT(run_expecting_success({"--alignment", "64"}), contains_text("not proven"));
    CHECK_THAT(run_expecting_success({"--alignment", "64", "--time-limit", "1000"}),
               contains_text("164 bytes") && contains_text("optimal:     proven"));
}

TEST_CASE_METHOD(PlanCommandFixture,
                 "plan tells a capacity that is too small from one that it had no time to meet")
{
    CHECK_THAT(run_expecting_failure({"--alignment", "64", "--capacity", "163"}),
               contains_text("163 bytes is proven too small"));
    CHECK_THAT(run_expecting_failure({"--alignment", "64", "--capacity", "163", "--time-limit", "0"}),
               contains_text("was not met"));
}

TEST_CASE_METHOD(PlanCommandFixture, "plan rejects bad options by name")
{
    CHECK_THAT(run_expecting_failure({"--alignment", "48"}), contains_text("--alignment"));
    CHECK_THAT(run_expecting_failure({"--capacity=-1"}), contains_text("--capacity '-1' is negative"));
    CHECK_THAT(run_expecting_failure({"--time-limit=-1"}), contains_text("time limit"));
    CHECK_THAT(run_expecting_failure({"--svg", path("out"), "--output", path("out")}),
               contains_text("two different outputs"));
    fs::remove(path("in.csv"));
    CHECK_THAT(run_expecting_failure({}), contains_text("cannot read " + path("in.csv")));
}

TEST_CASE_METHOD(PlanCommandFixture, "a failed plan leaves an existing output as it was")
{
    write("out.csv", "precious");
    CHECK_THAT(run_expecting_failure({"--output", path("out.csv"), "--capacity", "1"}),
               contains_text("too small"));
    CHECK_THAT(run_expecting_failure({"--output", path("out.csv"), "--svg", path("missing/out.svg")}),
               contains_text("cannot write"));
    write("in.csv", "id,lower,upper,size\na,2,0,100\n");
    CHECK_THAT(run_expecting_failure({"--output", path("out.csv")}), contains_text("line 2"));
    CHECK(read("out.csv") == "precious");
    CHECK(count_files() == 2);
}

TEST_CASE_METHOD(PlanCommandFixture, "plan writes through a link and keeps the file's permissions")
{
    constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    write("real.csv", "old");
    fs::permissions(path("real.csv"), owner_only);
    fs::create_symlink("real.csv", path("link.csv"));
    run_expecting_success({"--output", path("link.csv")});
    CHECK_THAT(read("real.csv"), contains_text("offset"));
    CHECK(fs::status(path("real.csv")).permissions() == owner_only);
}
} // namespace arm_compute::test
