// A screen of panels, each with a title and rows of icon, name, count, progress bar and button, all in view. Gesso
// keeps it in a Ui; Dear ImGui draws it from its ordinary widgets. Both end with a draw list, and neither renders it.
#include "contest.hpp"
#include "gesso/builder.hpp"
#include "gesso/fonts.hpp"
#include "support/counting_memory.hpp"

#include <imgui.h>

#include <cmath>
#include <memory>
#include <vector>

namespace gesso::bench {
namespace {

constexpr int rows_a_panel = 14;
constexpr int elements_a_panel = 2 + 7 * rows_a_panel;
constexpr Vec2 panel_size{380, 370};
constexpr float panel_gap = 10;
constexpr std::array names{"Iron sword", "Potion", "Oak shield", "Rope", "Silver ring",
                           "Torch",      "Map",    "Arrows",     "Key"};

struct Row {
    TextureId icon;
    const char* name;
    std::string count;
    float progress;
};

struct Panel {
    std::string title;
    std::vector<Row> rows;
    Vec2 offset;
    float opacity = 1;
    bool is_shown = true;
};

/// What both sides show.
struct Model {
    explicit Model(int elements) : panels(elements / elements_a_panel) {
        uint32_t number = 0;
        for (Panel& panel : panels) {
            panel.title = "Chest " + std::to_string(number / rows_a_panel);
            for (int row = 0; row < rows_a_panel; ++row, ++number) {
                panel.rows.push_back({1 + number % 5, names[number % names.size()],
                                      std::to_string(number * 7919 % 1000), static_cast<float>(1 + number % 9) / 10});
            }
        }
        across = static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(panels.size()))));
    }

    Vec2 cell() const { return {panel_size.x + extra_width, panel_size.y}; }
    Vec2 place(size_t panel) const {
        const size_t line = panel / across;
        return (cell() + Vec2{panel_gap, panel_gap}) *
               Vec2{static_cast<float>(panel % across), static_cast<float>(line)};
    }
    Vec2 screen() const { return (cell() + Vec2{panel_gap, panel_gap}) * static_cast<float>(across) + Vec2{60, 60}; }
    Panel& middle() { return panels[panels.size() / 2]; }

    std::vector<Panel> panels;
    size_t across = 0;
    float extra_width = 0;
    int step = 0;
};

struct Retained {
    explicit Retained(const Model& model) {
        ui.set_screen(model.screen());
        ui.set_style(ui.root(),
                     {.width = fill(), .height = fill(), .layout = Arrangement::Row, .wrap = true, .gap = panel_gap});
        const TextStyle style{.size = 13, .wrap = false};
        for (const Panel& source : model.panels) {
            const auto panel = build(ui).add({.width = panel_size.x, .height = panel_size.y, .padding = 8, .gap = 4});
            panel.color(rgb(0x202430)).clip().label(source.title, style);
            for (const Row& item : source.rows) {
                const auto row =
                    panel.add({.width = fill(), .layout = Arrangement::Row, .align = Align::Center, .gap = 8});
                row.icon({.texture = item.icon, .size = {16, 16}});
                row.label(item.name, style);
                counts.push_back(row.label(item.count, style));
                const auto bar = row.add({.width = fill(), .height = 19}).color(rgb(0x303848));
                bar.add({.width = percent(100 * item.progress), .height = fill()}).color(rgb(0xE0B030));
                row.label("Sell", style).padding({2, 4, 2, 4}).color(rgb(0x3060A0)).hit_area();
            }
            panels.push_back(panel);
        }
        draw();
    }

    void draw() { frame = &ui.frame(); }
    NodeId middle() const { return panels[panels.size() / 2]; }

    /// Those that have an area.
    int triangles() const {
        const DrawList& list = frame->list;
        int count = 0;
        for (const Draw& draw : list.draws) {
            for (uint32_t at = draw.first_index; at < draw.first_index + draw.index_count; at += 3) {
                const auto corner = [&](uint32_t index) {
                    return list.vertices.items[list.indices.items[index]].position;
                };
                count += corner(at) != corner(at + 2) ? 1 : 0;
            }
        }
        return count;
    }

    test::CountingMemory memory;
    Fonts fonts{{.memory = &memory}};
    Ui ui{{.memory = &memory, .text = &fonts}};
    std::vector<NodeId> panels;
    std::vector<NodeId> counts;
    const Frame* frame = nullptr;
};

class Immediate {
public:
    Immediate() {
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
        ImGui::GetStyle().WindowBorderSize = 0;
    }

    static void draw(const Model& model) {
        ImGui::GetIO().DisplaySize = {model.screen().x, model.screen().y};
        ImGui::NewFrame();
        for (size_t index = 0; index < model.panels.size(); ++index) {
            const Panel& panel = model.panels[index];
            if (!panel.is_shown) {
                continue;
            }
            const Vec2 corner = model.place(index) + panel.offset;
            ImGui::SetNextWindowPos({corner.x, corner.y});
            ImGui::SetNextWindowSize({model.cell().x, model.cell().y});
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, panel.opacity);
            ImGui::Begin(panel.title.c_str(), nullptr, ImGuiWindowFlags_NoDecoration);
            ImGui::TextUnformatted(panel.title.c_str());
            for (const Row& row : panel.rows) {
                draw(row);
            }
            ImGui::End();
            ImGui::PopStyleVar();
        }
        ImGui::Render();
    }

    static int triangles() { return ImGui::GetDrawData()->TotalIdxCount / 3; }
    static int draws() {
        int count = 0;
        for (const ImDrawList* list : std::span(ImGui::GetDrawData()->CmdLists, ImGui::GetDrawData()->CmdListsCount)) {
            count += list->CmdBuffer.Size;
        }
        return count;
    }

private:
    static void draw(const Row& row) {
        ImGui::PushID(&row);
        ImGui::Image(std::bit_cast<ImTextureID>(uintptr_t{row.icon}), {16, 16});
        ImGui::SameLine();
        ImGui::TextUnformatted(row.name);
        ImGui::SameLine();
        ImGui::TextUnformatted(row.count.c_str());
        ImGui::SameLine();
        ImGui::ProgressBar(row.progress, {-48, 0}, "");
        ImGui::SameLine();
        ImGui::Button("Sell");
        ImGui::PopID();
    }

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(), ImGui::DestroyContext};
};

/// What happens between two frames: to the model, and then what Gesso has to be told.
struct Change {
    const char* name;
    void (*advance)(Model& model);
    void (*tell)(Model& model, Retained& gesso);
};

void widen(Model& model) {
    model.extra_width = static_cast<float>(model.step % 2);
}

void resize(Model& model, Retained& gesso) {
    gesso.ui.set_screen(model.screen());
    for (const NodeId panel : gesso.panels) {
        gesso.ui.set_width(panel, model.cell().x);
    }
}

constexpr std::array<Change, 7> changes{{
    {"idle", [](Model&) {}, [](Model&, Retained&) {}},
    // The number is new each time, so it has to be shaped. Its width changes, which resizes the bar beside it.
    {"label", [](Model& model) { model.middle().rows[0].count = std::to_string(model.step * int64_t{7919} % 1000003); },
     [](Model& model, Retained& gesso) {
         gesso.ui.set_text(gesso.counts[model.panels.size() / 2 * rows_a_panel], model.middle().rows[0].count);
     }},
    {"move",
     [](Model& model) {
         model.middle().offset = Vec2{1, 1} * static_cast<float>(model.step % 50);
     },
     [](Model& model, Retained& gesso) { gesso.ui.set_offset(gesso.middle(), model.middle().offset); }},
    {"fade", [](Model& model) { model.middle().opacity = static_cast<float>(1 + model.step % 50) / 52; },
     [](Model& model, Retained& gesso) { gesso.ui.set_opacity(gesso.middle(), model.middle().opacity); }},
    {"toggle", [](Model& model) { model.middle().is_shown = model.step % 2 == 0; },
     [](Model& model, Retained& gesso) { gesso.ui.set_visible(gesso.middle(), model.middle().is_shown); }},
    // Every row is laid out and all of it batched, but only the meshes whose sizes change are built.
    {"resize", widen, resize},
    // Every text is measured, every node laid out, every mesh built and all of it batched. Shaped text stays cached.
    {"rebuild", widen,
     [](Model& model, Retained& gesso) {
         resize(model, gesso);
         gesso.ui.invalidate();
     }},
}};

Match match(const Change& change, int elements) {
    const auto model = std::make_shared<Model>(elements);
    const auto gesso = std::make_shared<Retained>(*model);
    const auto imgui = std::make_shared<Immediate>();
    const auto advance = [=] {
        ++model->step;
        change.advance(*model);
    };
    const auto ours = [=] {
        advance();
        change.tell(*model, *gesso);
        gesso->draw();
    };
    const auto theirs = [=] {
        advance();
        Immediate::draw(*model);
    };
    for (int warm = 0; warm < 10; ++warm) {
        theirs();
    }
    for (int warm = 0; warm < 20; ++warm) {
        ours();
    }
    const size_t allocations = gesso->memory.allocations;
    for (int counted = 0; counted < 50; ++counted) {
        ours();
    }

    const auto disagreement = [=]() -> std::string {
        ours();
        imgui->draw(*model);
        imgui->draw(*model);
        const int ours_count = gesso->triangles();
        return ours_count == Immediate::triangles()
                   ? ""
                   : std::to_string(ours_count) + " triangles against " + std::to_string(Immediate::triangles());
    };
    return {.gesso = {ours},
            .peer = {theirs},
            .disagreement = disagreement,
            .figures = {{"allocations", static_cast<double>(gesso->memory.allocations - allocations)},
                        {"draws", gesso->frame->stats.draws},
                        {"peer_draws", Immediate::draws()}}};
}

const Suite suite([] {
    for (const Change& change : changes) {
        for (const int elements : {200, 2000, 20000}) {
            add_contest(std::string("frame/") + change.name + "/" + std::to_string(elements), "imgui",
                        [=] { return match(change, elements); });
        }
    }
});

} // namespace
} // namespace gesso::bench
