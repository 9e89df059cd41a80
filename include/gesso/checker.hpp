#pragma once

#include "gesso/color.hpp"
#include "gesso/files.hpp"
#include "gesso/geometry.hpp"

#include <map>
#include <optional>
#include <span>

// What the `gesso` command does, for any host: what Unity screens and Gesso documents cost to draw. Nothing here
// throws, prints, starts a thread or touches a disk. docs/command.md describes the results.
namespace gesso::checker {

enum class Policy : uint8_t {
    ByFile, ///< Ugui for Unity's files, Fewest for documents.
    None,   ///< One draw an element.
    Ugui,
    Fewest,
};

inline constexpr uint32_t longest_screen_side = 16384;

enum class Level : uint8_t {
    Off,
    Note, ///< Reported, but no reason to fail.
    Warning,
    Error,
};

/// Findings to leave out. Each part that is given must fit. In a pattern `*` stands for any characters but `/`, `?` for
/// one, and `**` for any at all; one that fits a folder or an object also fits all below it.
struct Ignore {
    std::string rule;
    std::string file; ///< A pattern for Finding::file.
    std::string path; ///< A pattern for Finding::path.
};

struct RuleOptions {
    std::map<std::string, Level, std::less<>> levels; ///< By rule. Any other is a warning.
    std::vector<Ignore> ignores;
    /// What a team's own scripts act as, by class name, or by GUID for one that is not in the project: a uGUI class
    /// such as "Image" or "Button", "handler" for one that takes pointer events, or "nothing" for one that leaves UI
    /// alone.
    std::map<std::string, std::string> scripts;
};

/// An object is named by its path, such as "Shop/Card/Icon", or by any end of it that fits no other path. "Icon[2]"
/// is the second of several with one path.
struct Options {
    Vec2 screen{1920, 1080}; ///< In whole pixels, from 1 to longest_screen_side.
    Policy policy = Policy::ByFile;
    uint32_t textures = 8;             ///< A draw, for Policy::Fewest: from 1 to 16.
    std::string root;                  ///< If given, only this object's subtree is drawn.
    std::vector<std::string> activate; ///< Objects to switch on, with their ancestors.
    RuleOptions rules;

    // For check() alone.
    std::string base;                 ///< If this absolute folder holds all that is checked, it is CheckResult::base.
    std::vector<std::string> exclude; ///< Patterns, as in Ignore, for files not to check.
    bool exhibits = false;            ///< Whether to fill ScreenSummary::exhibits, which to_html() shows.
};

struct Host {
    const Files& files;
    ParallelFor parallel_for = serial_for;
    /// Optional. Called as each file is finished, from the threads of `parallel_for`.
    std::function<void(size_t done, size_t total)> progress;
};

/// What a screen costs in one state.
struct Cost {
    uint32_t draws = 0;
    /// Policy::Ugui: the range over the ids that Unity hands out at run time. Policy::Fewest: `least_draws` is a
    /// lower bound for any order.
    uint32_t least_draws = 0;
    uint32_t greatest_draws = 0;
    uint32_t elements = 0; ///< Objects that draw.
    uint32_t vertices = 0;
    float overdraw = 0; ///< Pixels shaded, over the pixels of the screen.
};

/// Something that the prediction could not see.
struct Unknown {
    std::string message;
    std::string path;     ///< The first object that it concerns, if any.
    uint32_t objects = 1; ///< How many it concerns.
};

/// A switched-off subtree, and what the whole screen costs with it and its ancestors on.
struct Panel {
    std::string path;
    Cost cost;
};

/// Where one mesh of an object is drawn.
struct Mesh {
    enum class Role : uint8_t { Graphic, SubMesh, MaskPop };

    Role role = Role::Graphic;
    uint32_t batch = 0;
    uint32_t depth = 0;    ///< Unity's batching depth; 0 under the other policies.
    uint32_t material = 0; ///< 0 is the default material; the others count up by first use.
};

struct Node {
    /// A RectTransform's values after layout.
    struct Anchored {
        Vec2 position;
        Vec2 size_delta;
    };

    std::string name;
    std::string path;
    uint32_t level = 0; ///< 0 for a root.
    Rect rect;          ///< From its root's top left, with scale applied.
    std::optional<Anchored> anchored;
    std::vector<Mesh> meshes; ///< In paint order. Empty if it draws nothing.
};

/// One draw call.
struct Batch {
    /// Why it could not continue the batch before it.
    struct Break {
        std::string reason;  ///< In the words of Unity's UI Profiler.
        uint32_t before = 0; ///< In TreeResult::nodes: the last object of the batch before.
    };

    uint32_t first = 0; ///< In TreeResult::nodes.
    uint32_t meshes = 0;
    uint32_t vertices = 0;
    std::string material;
    std::vector<std::string> textures;
    std::optional<Break> broke; ///< None for the first.
};

/// One state of a screen, taken apart so that a viewer can step through its draws. Its picture is of the part of the
/// screen that is drawn on, and is made of square tiles.
struct Exhibit {
    /// Pairs: a tile's place in the picture, then its place in the sheet, each counted along the rows.
    using Tiles = std::vector<uint32_t>;

    std::string panel; ///< The path of the one that is switched on. Empty for the screen as saved.
    Cost cost;
    std::vector<Node> nodes; ///< Only roots have a `path`.
    std::vector<Rect> boxes; ///< Around each node, in the picture's pixels.
    std::vector<Batch> batches;

    int width = 0;
    int height = 0;
    std::string sheet;         ///< A PNG of all the tiles.
    std::vector<Tiles> layers; ///< What each batch adds to those before it. The last holds any further batches too.
    Tiles heat;                ///< As View::Overdraw.
};

struct ScreenSummary {
    std::string file;
    Policy policy = Policy::Ugui;
    Cost cost;                 ///< As saved, with the root and Options::activate on.
    std::vector<Panel> panels; ///< Costliest first.
    std::vector<Unknown> unknown;
    Vec2 screen;
    std::vector<Exhibit> exhibits;          ///< As saved, then with its costliest panels.
    std::vector<ScreenSummary> other_sizes; ///< The same file at CheckResult's other sizes, where it costs no more.

    /// Null if no panel makes the screen cost more draws than it does as saved.
    const Panel* costliest_panel() const {
        return !panels.empty() && panels.front().cost.draws > cost.draws ? &panels.front() : nullptr;
    }
    const Cost& costliest() const { return costliest_panel() != nullptr ? panels.front().cost : cost; }
};

/// What putting a fault right would save. A part is negative where that costs something instead.
struct Price {
    int64_t draws = 0;
    int64_t pixels = 0; ///< Shaded each frame.
    int64_t vertices = 0;
    int64_t rebuilt = 0; ///< Elements that one change lays out, meshes or batches again.
    int64_t tests = 0;   ///< Rectangles tested each frame, for raycasts or culling.
    int64_t bytes = 0;

    /// For ranking only: the parts summed in draws, at rates that are a rule of thumb.
    double weight() const {
        const auto in_draws = [](int64_t amount, double rate) { return static_cast<double>(amount) / rate; };
        return in_draws(draws, 1) + in_draws(pixels, 500'000) + in_draws(vertices, 1000) + in_draws(rebuilt, 25) +
               in_draws(tests, 50) + in_draws(bytes, 256 * 1024);
    }
};

/// One fault, however many screens have it.
struct Finding {
    std::string rule;
    std::string file; ///< The one to edit: a screen, a prefab that it uses, a clip, an atlas or a meta.
    int line = 0;
    std::string path;    ///< The object. Empty where the fault is an asset's.
    std::string message; ///< What is wrong and what to do. It does not repeat the price.
    Level level = Level::Warning;
    Price price;                      ///< On the screen, and in the state, where it costs most.
    std::vector<std::string> screens; ///< Those that have the fault, sorted.
    /// Unique in a result, and made of the rule, the file and Unity's id of the object, so that it survives moved
    /// lines and renamed objects.
    std::string key;
};

/// A rule's page of the manual. Code is marked with backticks.
struct RulePage {
    std::string_view name;
    std::string_view summary; ///< One line, with no full stop.
    std::string_view finds;
    std::string_view why;
    std::string_view marker; ///< Where Unity's Profiler shows the cost.
    std::string_view before;
    std::string_view after;
};

/// Sorted by name.
std::vector<RulePage> rules();
Result<RulePage> find_rule(std::string_view name);
/// The pages of the two kinds of finding that gate.hpp adds: "budget" and "regression".
std::span<const RulePage> gate_rules();

struct CheckResult {
    /// The folder from which every `file` is given: the project's root, or the folder that holds all the projects.
    std::string base;
    Vec2 screen;
    size_t file_count = 0;              ///< Scenes, prefabs and documents looked at, with UI or without.
    std::vector<ScreenSummary> screens; ///< Costliest first.
    std::vector<Finding> findings;      ///< Costliest first. Always for Unity's batcher, whatever the policy.
    std::vector<Error> errors;
    std::vector<Vec2> other_sizes; ///< Screen sizes that were checked besides `screen`; see gate.hpp.
    size_t known_findings = 0;     ///< Those left out because a baseline holds them.

    /// Whether any finding is a warning or an error.
    bool fails() const {
        return std::ranges::any_of(findings, [](const Finding& finding) { return finding.level >= Level::Warning; });
    }
};

struct TreeResult {
    std::string file; ///< From the project's root.
    Vec2 screen;
    Policy policy = Policy::Ugui;
    Cost cost;
    std::vector<Node> nodes; ///< Those that are shown, depth first.
    std::vector<Batch> batches;
    std::vector<std::string> panels; ///< The paths of the sizeable subtrees that are switched off, largest first.
    std::vector<Unknown> unknown;
};

enum class View : uint8_t {
    Color,
    Batches,  ///< Each mesh in the colour of its batch.
    Overdraw, ///< How often each pixel is shaded: black for never, then blue, green, yellow, red, and white from 12.
    Outline,  ///< Each object's rectangle in grey and each mesh's box in the colour of its batch.
};

struct Look {
    View view = View::Color;
    Color background{88, 88, 88, 255}; ///< Both black text and white show on it.
};

struct RenderResult {
    Vec2 screen;
    ScreenSummary summary; ///< Without panels.
    std::string png;
};

/// Prices every screen in the files and folders. A file that cannot be read is an entry in `errors` and does not stop
/// the rest. The result does not depend on the number of threads.
CheckResult check(const Host& host, std::span<const std::string> paths, const Options& options = {});

/// One screen's objects and batches.
Result<TreeResult> tree(const Host& host, const std::string& file, const Options& options = {});

/// A picture of one screen. A sprite that cannot be read has a stand-in colour, and is listed as unknown.
Result<RenderResult> render(const Host& host, const std::string& file, const Options& options = {},
                            const Look& look = {});

struct TextStyle {
    bool color = false;      ///< ANSI escapes.
    bool all = false;        ///< Every row, rather than a page.
    size_t width = SIZE_MAX; ///< In columns. Long names are shortened towards it, unless `all` is set.
};

// Whatever bytes names and paths hold, these give valid UTF-8 with no control character of the user's in it.

/// Counts the errors, and leaves listing them to to_text(errors).
std::string to_text(const CheckResult& result, const TextStyle& style = {});
std::string to_text(const TreeResult& result, const TextStyle& style = {});
std::string to_text(const RenderResult& result, const TextStyle& style = {});
std::string to_text(std::span<const Error> errors, const TextStyle& style = {});
std::string to_text(const RulePage& page, const TextStyle& style = {});
std::string to_text(std::span<const RulePage> pages, const TextStyle& style = {}); ///< A line each.
std::string to_markdown(const RulePage& page);
std::string to_markdown(std::span<const RulePage> pages); ///< The whole of docs/rules.md.
std::string to_json(const RulePage& page);
std::string to_json(std::span<const RulePage> pages);
std::string to_json(const CheckResult& result);
std::string to_json(const TreeResult& result);
std::string to_json(const RenderResult& result);
std::string to_json(std::span<const Error> errors);
/// For a pull request. Of the style, only `all` counts.
std::string to_markdown(const CheckResult& result, const TextStyle& style = {});
/// SARIF 2.1.0. Its URIs are from `source_root` if that folder holds `base`, and else from `base`.
std::string to_sarif(const CheckResult& result, std::string_view source_root = {});
/// One page that needs no other file. It has pictures if the result was checked with Options::exhibits.
std::string to_html(const CheckResult& result);

} // namespace gesso::checker
