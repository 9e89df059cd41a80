#include "raster/layers.hpp"
#include "raster/views.hpp"
#include "report/json_writer.hpp"
#include "report/words.hpp"

#include <cstring>
#include <page_files.hpp>

namespace gesso::checker {
namespace {

using namespace report;

constexpr uint32_t heat_steps = 13;

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - at);
        uint8_t group[3] = {};
        std::memcpy(group, &bytes[at], count);
        const uint32_t bits = group[0] << 16 | group[1] << 8 | group[2];
        for (size_t digit = 0; digit <= count; ++digit) {
            text[at / 3 * 4 + digit] = digits[bits >> (18 - 6 * digit) & 63];
        }
    }
    return text;
}

std::string css_of(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

Rect to_tenths(const Rect& rect) {
    const auto rounded = [](float value) { return std::round(value * 10) / 10; };
    return {rounded(rect.x), rounded(rect.y), rounded(rect.width), rounded(rect.height)};
}

void fill_exhibit(Row& row, const Exhibit& exhibit) {
    add_cost(row.add("panel", exhibit.panel), exhibit.cost);
    row.add("width", exhibit.width).add("height", exhibit.height);
    row.add("sheet", base64(exhibit.sheet)).add("heat", exhibit.heat);
    row.add("nodes", exhibit.nodes, [&](Row& node_row, const Node& node) {
        std::vector<uint32_t> batches(node.meshes.size());
        std::ranges::transform(node.meshes, batches.begin(), &Mesh::batch);
        node_row.add("name", node.name).add("level", node.level).add("rect", to_tenths(node.rect));
        node_row.add("box", to_tenths(exhibit.boxes[&node - exhibit.nodes.data()])).add("batches", batches);
    });
    row.add("batches", exhibit.batches, [&](Row& batch_row, const Batch& batch) {
        const auto index = static_cast<uint32_t>(&batch - exhibit.batches.data());
        batch_row.add("first", batch.first).add("meshes", batch.meshes).add("material", batch.material);
        batch_row.add("textures", batch.textures).add("color", css_of(raster::batch_color(index)));
        batch_row.add("tiles", index < exhibit.layers.size() ? exhibit.layers[index] : Exhibit::Tiles());
        if (batch.broke) {
            batch_row.add("reason", batch.broke->reason).add("after", batch.broke->before);
        }
    });
}

std::string data_of(const CheckResult& result) {
    std::vector<std::string> heat;
    heat.reserve(heat_steps);
    for (uint32_t count = 0; count < heat_steps; ++count) {
        heat.push_back(css_of(raster::heat_color(count)));
    }
    return write_top([&](Top& top) {
        // A report is passed around, so it names the project and not the folders above it.
        top.add("project", result.base.substr(result.base.rfind('/') + 1)).add("files", result.file_count);
        top.add("tile", raster::TileSheet::side).add("heat", heat).add("known", result.known_findings);
        top.add("screens", result.screens, [](Row& row, const ScreenSummary& screen) {
            fill_screen(row, screen);
            row.add_object("worst", [&](Row& worst) { add_cost(worst, screen.costliest()); });
            row.add("costliest_state", screen.costliest_panel() != nullptr && screen.exhibits.size() > 1 ? 1 : 0);
            row.add("states", screen.exhibits, fill_exhibit);
        });
        top.add("findings", result.findings, [](Row& row, const Finding& finding) {
            fill_finding(row, finding);
            row.add("price_text", words_of(finding.price));
        });
        top.add("rules", all_pages(), fill_rule).add("errors", result.errors, fill_error);
    });
}

} // namespace

std::string to_html(const CheckResult& result) {
    // JSON has `<` only within strings, and without it nothing can end the script element that holds the data.
    const std::string data = replaced(data_of(result), "<", "\\u003c");
    const std::string page = replaced(replaced(report_html, "@style@", report_css), "@script@", report_js);
    return replaced(page, "@data@", data);
}

} // namespace gesso::checker
