#include "unity/import/script_hints.hpp"

#include "unity/files/paths.hpp"
#include "unity/text/asset_reading.hpp"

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

ScriptHints read_hints(const Project& project, const Reference& script) {
    ScriptHints hints{.name = project.script_name(script)};
    const Asset* asset = project.find(script.guid);
    std::string code;
    if (asset != nullptr && asset->kind == FileKind::File && has_extension(asset->path, ".cs")) {
        if (Result<std::string> read = project.files().read(asset->path, max_code_bytes)) {
            code = std::move(*read);
        }
    }
    const auto has = [](std::string_view text, std::string_view word) { return text.find(word) != text.npos; };
    const auto* hook = std::ranges::find_if(hooks, [&](std::string_view word) { return has(code, word); });
    hints.hook = hook != std::end(hooks) ? *hook : "";
    hints.takes_input = std::ranges::any_of(input_hooks, [&](std::string_view word) { return has(code, word); });

    const size_t start = std::min(code.find("class " + hints.name), code.size());
    const std::string_view bases = std::string_view(code).substr(start, code.find('{', start) - start);
    hints.is_plain = has(bases, "MonoBehaviour");
    const std::string_view words = bases.empty() ? hints.name : bases;
    hints.is_row = has(words, "Horizontal") && !has(words, "Vertical");
    hints.is_column = has(words, "Vertical") && !has(words, "Horizontal");
    hints.is_outline = has(words, "Outline");
    return hints;
}

} // namespace

const ScriptHints& hints_for(const Project& project, const Component& component) {
    const Reference script = component.fields["m_Script"].to_reference();
    return project.load_once<ScriptHints>(key_of(script), [&] { return read_hints(project, script); });
}

} // namespace gesso::unity
