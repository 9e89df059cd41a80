#include "unity/import/script_hints.hpp"

#include "unity/files/paths.hpp"
#include "unity/text/asset_reading.hpp"

#include <cctype>

namespace gesso::unity {
namespace {

/// A script that has one of these words in its code takes part in uGUI's meshes, materials or layout.
constexpr std::string_view hooks[] = {
    "IMeshModifier", "BaseMeshEffect",           "BaseVertexEffect", "IMaterialModifier", "ILayout",   "CanvasRenderer",
    "sizeDelta",     "anchoredPosition",         "anchorMin",        "anchorMax",         "offsetMin", "offsetMax",
    ".material =",   "SetSizeWithCurrentAnchors"};
constexpr size_t max_code_bytes = size_t{1} << 20;

constexpr std::string_view input_hooks[] = {"IPointer",       "DragHandler",  "IDropHandler",        "IScrollHandler",
                                            "ISelectHandler", "EventTrigger", "ICanvasRaycastFilter"};

constexpr int max_bases = 16;

bool has(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

/// The first name after the colon in the class's declaration, without its namespace; empty if there is none.
std::string_view base_of(std::string_view code, std::string_view name) {
    const auto skip = [&](size_t at, auto is_skipped) {
        return static_cast<size_t>(std::find_if_not(code.begin() + at, code.end(), is_skipped) - code.begin());
    };
    const auto is_space = [](unsigned char c) { return c <= ' '; };
    const auto is_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80; };
    const auto is_parameter = [&](unsigned char c) { return is_name(c) || is_space(c) || c == ',' || c == '>'; };
    const std::string opening = "class " + std::string(name);
    for (size_t at = 0; (at = code.find(opening, at)) != std::string_view::npos;) {
        at = skip(at + opening.size(), is_space);
        at = code.substr(at).starts_with('<') ? skip(at + 1, is_parameter) : at;
        if (code.substr(at).starts_with(':')) {
            at = skip(at + 1, is_space);
            const std::string_view base = code.substr(at, skip(at, is_name) - at);
            return base.substr(base.rfind('.') + 1);
        }
    }
    return {};
}

/// What one file says about the class that it is named after.
struct Source {
    std::string base;
    std::string_view hook;
    bool takes_input = false;
};

std::string_view class_in(const Asset& asset) {
    const std::string_view name = file_name(asset.path);
    return asset.kind == FileKind::File && has_extension(name, ".cs") ? name.substr(0, name.rfind('.')) : "";
}

Source read_source(const Project& project, const Asset& asset) {
    const Result<std::string> code = project.files().read(asset.path, max_code_bytes);
    if (!code) {
        return {};
    }
    const auto is_named = [&](std::string_view word) { return has(*code, word); };
    const auto* hook = std::ranges::find_if(hooks, is_named);
    return {std::string(base_of(*code, class_in(asset))), hook != std::end(hooks) ? *hook : "",
            std::ranges::any_of(input_hooks, is_named)};
}

/// Null where there is none, or more than one.
const Asset* find_class(const Project& project, std::string_view name) {
    using Classes = std::map<std::string_view, const Asset*>;
    const Classes& classes = project.load_once<Classes>("", [&] {
        Classes found;
        for (const Asset& asset : project.assets()) {
            if (const std::string_view own = class_in(asset); !own.empty() && !found.emplace(own, &asset).second) {
                found[own] = nullptr;
            }
        }
        return found;
    });
    const auto found = classes.find(name);
    return found != classes.end() ? found->second : nullptr;
}

ScriptHints read_hints(const Project& project, const Reference& script) {
    ScriptHints hints{.name = project.script_name(script)};
    std::string_view base = hints.name; // The last one known.
    const Asset* asset = project.find(script.guid);
    for (int step = 0; step < max_bases && asset != nullptr && !class_in(*asset).empty(); ++step) {
        const Source& source = project.load_once<Source>(asset->path, [&] { return read_source(project, *asset); });
        hints.hook = hints.hook.empty() ? source.hook : hints.hook;
        hints.takes_input |= source.takes_input;
        hints.is_plain = source.base == "MonoBehaviour" || source.base == "UIBehaviour";
        base = source.base.empty() ? base : source.base;
        // Where uGUI's own code is checked out, its classes still end the search.
        const bool is_last = hints.is_plain || script_named(source.base) != Script::Other;
        asset = is_last ? nullptr : find_class(project, source.base);
    }
    hints.is_row = has(base, "Horizontal") && !has(base, "Vertical");
    hints.is_column = has(base, "Vertical") && !has(base, "Horizontal");
    hints.is_outline = has(base, "Outline") || (has(hints.name, "Outline") && script_named(base) == Script::Other);
    return hints;
}

} // namespace

const ScriptHints& hints_for(const Project& project, const Component& component) {
    const Reference script = component.fields["m_Script"].to_reference();
    return project.load_once<ScriptHints>(key_of(script), [&] { return read_hints(project, script); });
}

} // namespace gesso::unity
