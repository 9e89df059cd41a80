#include "gesso/fixer.hpp"
#include "report/json_writer.hpp"
#include "report/words.hpp"

namespace gesso::report {
namespace {

using namespace checker;

std::vector<std::string> sentences(std::span<const Unknown> unknown) {
    std::vector<std::string> texts(unknown.size());
    std::ranges::transform(unknown, texts.begin(), report::sentence);
    return texts;
}

} // namespace

void fill_price(Row& row, const Price& price) {
    const auto& [draws, pixels, vertices, rebuilt, tests, bytes] = price;
    row.add("draws", draws).add("pixels", pixels).add("vertices", vertices).add("rebuilt", rebuilt);
    row.add("tests", tests).add("bytes", bytes);
}

void fill_rule(Row& row, const RulePage& page) {
    row.add("rule", page.name).add("summary", page.summary).add("finds", page.finds).add("why", page.why);
    row.add("marker", page.marker).add("before", page.before).add("after", page.after);
}

void fill_error(Row& row, const Error& error) {
    row.add("file", error.file).add("line", error.line).add("message", error.message);
}

void fill_finding(Row& row, const Finding& finding) {
    row.add("rule", finding.rule).add("file", finding.file).add("line", finding.line);
    row.add("path", finding.path).add("message", finding.message).add("level", name_of(finding.level));
    row.add_object("price", [&](Row& price) { fill_price(price, finding.price); });
    row.add("screens", finding.screens).add("key", finding.key);
}

void fill_screen(Row& row, const ScreenSummary& screen) {
    row.add("file", screen.file).add("policy", name_of(screen.policy));
    add_cost(row.add("screen", screen.screen), screen.cost);
    row.add("worst_draws", screen.costliest().draws).add("unknown", sentences(screen.unknown));
    row.add("panels", screen.panels,
            [](Row& panel_row, const Panel& panel) { add_cost(panel_row.add("path", panel.path), panel.cost); });
    if (!screen.other_sizes.empty()) {
        row.add("other_sizes", screen.other_sizes, [](Row& size, const ScreenSummary& other) {
            add_cost(size.add("screen", other.screen).add("worst_draws", other.costliest().draws), other.cost);
        });
    }
}

} // namespace gesso::report

namespace gesso::checker {
namespace {

using namespace report;

void add_place(Row& row, const Mesh& mesh) {
    row.add("batch", mesh.batch).add("depth", mesh.depth).add("material", mesh.material);
}

void fill_node(Row& row, const Node& node) {
    row.add("name", node.name).add("path", node.path).add("rect", node.rect);
    if (!node.meshes.empty()) {
        add_place(row, node.meshes.front());
    }
    if (node.meshes.size() > 1) {
        row.add("further_meshes", std::span(node.meshes).subspan(1), [](Row& mesh_row, const Mesh& mesh) {
            add_place(mesh_row.add("role", mesh.role == Mesh::Role::MaskPop ? "mask_pop" : "sub_mesh"), mesh);
        });
    }
    if (node.anchored) {
        row.add("anchored_position", node.anchored->position).add("size_delta", node.anchored->size_delta);
    }
}

} // namespace

std::string to_json(const CheckResult& result) {
    return write_top([&](Top& top) {
        top.add("base", result.base).add("screen", result.screen).add("files", result.file_count);
        top.add("screens", result.screens, fill_screen);
        top.add("findings", result.findings, fill_finding);
        top.add("known_findings", result.known_findings).add("errors", result.errors, fill_error);
    });
}

std::string to_json(const TreeResult& result) {
    return write_top([&](Top& top) {
        top.add("file", result.file).add("screen", result.screen).add("policy", report::name_of(result.policy));
        add_cost(top, result.cost);
        top.add("nodes", result.nodes, fill_node);
        top.add("batches", result.batches, [&](Row& row, const Batch& batch) {
            row.add("batch", &batch - result.batches.data()).add("first", result.nodes[batch.first].path);
            if (batch.broke) {
                row.add("reason", batch.broke->reason).add("after", result.nodes[batch.broke->before].path);
            }
            row.add("meshes", batch.meshes).add("vertices", batch.vertices);
            row.add("material", batch.material).add("textures", batch.textures);
        });
        top.add("switched_off", result.panels).add("unknown", sentences(result.unknown));
    });
}

std::string to_json(const RenderResult& result) {
    return write_top([&](Top& top) {
        const ScreenSummary& screen = result.summary;
        top.add("file", screen.file).add("screen", result.screen).add("policy", report::name_of(screen.policy));
        add_cost(top, screen.cost);
        top.add("unknown", sentences(screen.unknown));
    });
}

std::string to_json(const RulePage& page) {
    return to_json({&page, 1});
}

std::string to_json(std::span<const RulePage> pages) {
    return write_top([&](Top& top) { top.add("rules", pages, fill_rule); });
}

std::string to_json(std::span<const Error> errors) {
    return write_top([&](Top& top) { top.add("errors", errors, fill_error); });
}

} // namespace gesso::checker

namespace gesso::fixer {

using checker::Row;
using checker::Top;

std::string to_json(const Plan& plan, bool is_applied) {
    const auto fill_edit = [](Row& row, const Edit& edit) {
        row.add("rule", edit.rule).add("file", edit.file).add("line", edit.line).add("path", edit.path);
        row.add("message", edit.message).add("check", edit.check);
    };
    const auto fill_screen = [](Row& row, const ScreenCosts& screen) {
        row.add("file", screen.file).add("draws_before", screen.before.draws).add("draws", screen.after.draws);
        row.add("overdraw_before", screen.before.overdraw).add("overdraw", screen.after.overdraw);
        row.add("raycast_targets_before", screen.before.raycast_targets);
        row.add("raycast_targets", screen.after.raycast_targets);
    };
    return checker::write_top([&](Top& top) {
        top.add("status", is_applied ? "applied" : "planned").add("screens", plan.screens, fill_screen);
        top.add("edits", plan.edits, fill_edit).add("held_back", plan.held_back, fill_edit);
        top.add("notes", plan.notes).add("errors", plan.errors, checker::fill_error);
    });
}

std::string to_json(const Undone& undone) {
    return checker::write_top([&](Top& top) {
        top.add("restored", undone.restored).add("removed", undone.removed);
        top.add("errors", undone.errors, checker::fill_error);
    });
}

} // namespace gesso::fixer
