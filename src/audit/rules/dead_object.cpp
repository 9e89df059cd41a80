#include "audit/rules/rule.hpp"
#include "unity/import/roots.hpp"
#include <rapidjson/document.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "dead-object",
    .summary = "Missing scripts, empty Animators and disabled leftovers",
    .finds = "A script reference that is empty, or that names nothing although every package of the manifest is "
             "present. An enabled Animator with no controller that no script holds. And a switched-off subtree with "
             "Graphics that no field, event, clip or widget names, with no script in it or above it. The price is the "
             "size of the saved objects.",
    .why = "Each is loaded and instantiated with its screen and does nothing. A missing script also logs a warning, "
           "and an Animator is visited in every frame.",
    .marker = "`Instantiate` and `Loading.ReadObject`; `Animators.Update`.",
    .before = "`Shop (old)`, switched off beside `Shop`.",
    .after = "It is deleted; version control remembers it.",
};

using unity::ClassId;

/// Whether a script that is not in the project cannot be in a package either.
struct Packages {
    bool are_all_present = false;
};

Packages read_packages(const unity::Project& project) {
    // These have no component that Gesso does not know.
    constexpr std::string_view harmless[] = {"com.unity.modules.",    "com.unity.ugui",      "com.unity.textmeshpro",
                                             "com.unity.ide.",        "com.unity.2d.sprite", "com.unity.test-framework",
                                             "com.unity.collab-proxy"};
    const Files& files = project.files();
    const Result<std::string> manifest = files.read(project.root() + "/Packages/manifest.json");
    rapidjson::Document json;
    if (!manifest || files.kind(project.root() + "/.gitmodules") != FileKind::Missing) {
        return {};
    }
    rapidjson::MemoryStream bytes(manifest->data(), manifest->size());
    rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> text(bytes);
    json.ParseStream<rapidjson::kParseIterativeFlag>(text);
    if (!json.IsObject() || !json.HasMember("dependencies") || !json["dependencies"].IsObject()) {
        return {};
    }
    const auto has_assets_under = [&](const std::string& start) {
        const auto first = std::ranges::lower_bound(project.assets(), start, {}, &unity::Asset::path);
        return first != project.assets().end() && first->path.starts_with(start);
    };
    for (const auto& package : json["dependencies"].GetObject()) {
        const std::string name = package.name.GetString();
        if (std::ranges::none_of(harmless, [&](std::string_view start) { return name.starts_with(start); }) &&
            !has_assets_under(fmt::format("{}/Packages/{}/", project.root(), name)) &&
            !has_assets_under(fmt::format("{}/Library/PackageCache/{}@", project.root(), name))) {
            return {};
        }
    }
    return {true};
}

bool is_missing(const unity::Project& project, const Component& component) {
    constexpr int64_t source_script_id = 11'500'000;
    const unity::Reference script = component.fields["m_Script"].to_reference();
    return !script || (script.file_id == source_script_id && project.find(script.guid) == nullptr &&
                       project.load_once<Packages>("", [&] { return read_packages(project); }).are_all_present);
}

int64_t bytes_of(const Value& fields) {
    return fields.range().end - fields.range().begin;
}

void check_components(Inspection& in, uint32_t object) {
    for (const Component& component : in.roles.components_of(object)) {
        if (in.roles.of(component) == Script::Other && is_missing(in.roles.project(), component)) {
            in.report(component.fields["m_Script"], object, {.bytes = bytes_of(component.fields)},
                      fmt::format("a script on `{}` is missing; remove the component or restore the script",
                                  in.name(object)));
        }
        if (component.class_id != ClassId::Animator) {
            continue;
        }
        if (component.enabled() && !component.fields["m_Controller"].to_reference() &&
            !in.usage.has(object, Usage::Scripted | Usage::Referenced)) {
            in.report(line_of_component(component), object, {.tests = 1, .bytes = bytes_of(component.fields)},
                      fmt::format("the Animator on `{}` has no controller; remove it", in.name(object)));
        } else {
            in.keep(line_of_component(component), object);
        }
    }
}

void check_leftover(Inspection& in, uint32_t object) {
    const unity::GameObject& top = in.objects[object];
    const Value line = top.fields["m_IsActive"];
    // An instance cannot delete what its prefab holds, so an override that switches a part off is how it does without.
    if (top.active || top.parent == unity::no_object || line.file() != top.fields.file() ||
        in.usage.has_at_or_below(object, Usage::Changeable | Usage::Viewport) ||
        in.usage.has_at_or_above(object, Usage::Scripted | Usage::Referenced)) {
        if (top.parent != unity::no_object) {
            in.keep(in.line_of(object), object);
        }
        return;
    }
    Price price;
    bool has_graphic = false;
    for (uint32_t below = object; below < top.subtree_end && in.spend(1); ++below) {
        has_graphic |= in.screen.has_graphic(below);
        price.bytes += bytes_of(in.objects[below].fields);
        for (const Component& component : in.roles.components_of(below)) {
            price.bytes += bytes_of(component.fields);
        }
    }
    if (has_graphic && in.objects[top.parent].active) {
        in.report(in.line_of(object), object, price,
                  fmt::format("`{}` is switched off, and nothing in the files switches it on; delete it unless a "
                              "script finds it by name",
                              in.name(object)));
    }
}

void check_screen(Inspection& in) {
    for (uint32_t object = 0; object < in.objects.size(); ++object) {
        if (in.screen.roots().above(object) != nullptr && in.is_chosen(object)) {
            check_components(in, object);
            check_leftover(in, object);
        }
    }
}

} // namespace

extern const Rule dead_object{.page = page, .check_screen = check_screen};

} // namespace gesso::audit
