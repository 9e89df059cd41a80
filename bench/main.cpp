#include "contest.hpp"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <rapidjson/prettywriter.h>

#include <chrono>
#include <fstream>

namespace gesso::bench {

namespace {

struct Contest {
    std::string name;
    std::string peer;
    std::function<Match()> set_up;
};

std::vector<Contest>& contests() {
    static std::vector<Contest> all;
    return all;
}

/// Keeps the fastest repetition: whatever else the machine is doing only ever adds time.
class FastestRun final : public benchmark::BenchmarkReporter {
public:
    double nanoseconds = std::numeric_limits<double>::infinity();

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                nanoseconds = std::min(nanoseconds, run.GetAdjustedRealTime());
            }
        }
    }
};

void repeat(benchmark::State& state, const Side& side) {
    using Clock = std::chrono::steady_clock;
    while (state.KeepRunning()) {
        if (!side.prepare) {
            side.run();
            continue;
        }
        side.prepare();
        const auto start = Clock::now();
        side.run();
        state.SetIterationTime(std::chrono::duration<double>(Clock::now() - start).count());
    }
}

double time_side(const Side& side) {
    benchmark::ClearRegisteredBenchmarks();
    auto* timing = benchmark::RegisterBenchmark("side", [&](benchmark::State& state) { repeat(state, side); });
    timing->MinTime(0.002)->Repetitions(7);
    side.prepare ? timing->UseManualTime() : timing->UseRealTime();
    FastestRun fastest;
    benchmark::RunSpecifiedBenchmarks(&fastest);
    return fastest.nanoseconds;
}

int run_contests(const std::string& prefix, const std::string& json_path) {
    rapidjson::StringBuffer text;
    rapidjson::PrettyWriter json(text);
    json.SetMaxDecimalPlaces(2);
    json.StartArray();
    int ran = 0;
    int disagreed = 0;
    fmt::print("{:<36} {:>14} {:>14} {:>8}  peer\n", "name", "gesso ns", "peer ns", "ratio");
    for (const Contest& contest : contests()) {
        if (!contest.name.starts_with(prefix)) {
            continue;
        }
        ++ran;
        Match match = contest.set_up();
        const double ours = time_side(match.gesso);
        const double theirs = time_side(match.peer);
        fmt::print("{:<36} {:>14.0f} {:>14.0f} {:>7.1f}x  {}", contest.name, ours, theirs, theirs / ours, contest.peer);
        for (const auto& [key, value] : match.figures) {
            fmt::print("  {}={:.4g}", key, value);
        }
        if (const std::string difference = match.disagreement(); !difference.empty()) {
            fmt::print("  RESULTS DIFFER: {}", difference);
            ++disagreed;
        }
        fmt::print("\n");
        std::fflush(stdout);

        json.StartObject();
        json.Key("name");
        json.String(contest.name.c_str());
        json.Key("peer");
        json.String(contest.peer.c_str());
        match.figures.insert({{"ns", ours}, {"peer_ns", theirs}});
        for (const auto& [key, value] : match.figures) {
            json.Key(key.c_str());
            json.Double(value);
        }
        json.EndObject();
    }
    json.EndArray();
    if (ran == 0) {
        fmt::print(stderr, "No benchmark's name begins with '{}'.\n", prefix);
        return 2;
    }
    if (!json_path.empty() && !(std::ofstream(json_path) << text.GetString() << '\n' << std::flush)) {
        fmt::print(stderr, "Cannot write {}.\n", json_path);
        return 2;
    }
    return disagreed == 0 ? 0 : 1;
}

} // namespace

void add_contest(std::string name, std::string peer, std::function<Match()> set_up) {
    contests().push_back({std::move(name), std::move(peer), std::move(set_up)});
}

} // namespace gesso::bench

int main(int argc, char** argv) try {
    CLI::App app("Times Gesso beside its peers on the same work, and checks that their results agree.");
    std::string prefix;
    std::string json_path;
    app.add_option("prefix", prefix, "Run only the benchmarks whose names begin with this");
    app.add_option("--json", json_path, "Also write the results to this file");
    CLI11_PARSE(app, argc, argv);
    return gesso::bench::run_contests(prefix, json_path);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
