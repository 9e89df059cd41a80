// A leaderboard as tall as a 1080p screen: each row an icon, a name that no other row has, and a score. Gesso keeps it
// in a ListView; Dear ImGui draws it through its list clipper. Both end with a draw list, and neither renders it.
//
// The clipper takes only rows of one height. For variable rows Dear ImGui gets what its users write in its place: a
// table of running sums, made beforehand, and a binary search.
#include "contest.hpp"
#include "gesso/builder.hpp"
#include "gesso/fonts.hpp"
#include "gesso/list_view.hpp"
#include "support/counting_memory.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h> // For SetNextWindowScroll

#include <charconv>
#include <cmath>
#include <memory>
#include <vector>

namespace gesso::bench {
namespace {

constexpr Vec2 screen{480, 1080};
constexpr float icon_size = 16;
constexpr float fixed_height = 28;
constexpr std::array names{"Aria", "Borin", "Cassia", "Dorn", "Elowen", "Fenn", "Grim", "Hale", "Isolde"};

/// What both sides show.
struct Row {
    explicit Row(uint32_t row) : icon(1 + row % 5) {
        // Eight digits at every size of list, so that the rows are alike.
        char* at = std::ranges::copy(std::string_view(names[row % names.size()]), name.data()).out;
        std::to_chars(at, name.end(), 100'000'000 + row);
        *at = ' ';
        std::to_chars(score.begin(), score.end(), 1000 + row * uint64_t{7919} % 9000);
    }

    static float height(uint32_t row, bool is_variable) {
        return is_variable ? fixed_height + 2 * (static_cast<float>(row * 2654435761U >> 29) - 3) : fixed_height;
    }

    TextureId icon;
    std::array<char, 24> name{};
    std::array<char, 8> score{};
};

/// Variable rows are measured: each is as tall as its padding makes it.
struct Retained final : ListSource {
    Retained(uint32_t count, bool variable)
        : is_variable(variable), empty_bytes(memory.live_bytes),
          list(views, ui.root(), *this,
               {.count = count, .sizing = variable ? Sizing::Measured : Sizing::Fixed, .row_size = fixed_height}),
          list_bytes(memory.live_bytes - empty_bytes) {
        ui.set_screen(screen);
        build(ui, list.node()).color(rgb(0x202430));
    }

    void create(NodeId cell, uint32_t /*kind*/) override {
        const TextStyle style{.size = 13, .wrap = false};
        const auto row = build(ui, cell).layout(Arrangement::Row).align(Align::Center).gap(8);
        row.icon({.texture = 1, .size = {icon_size, icon_size}});
        row.label("", style).width(fill());
        row.label("", style).width(60);
    }

    void bind(NodeId cell, uint32_t number) override {
        const Row row(number);
        ui.set_image(ui.child(cell, 0), Image{.sprite = {.texture = row.icon, .size = {icon_size, icon_size}}});
        ui.set_text(ui.child(cell, 1), row.name.data());
        ui.set_text(ui.child(cell, 2), row.score.data());
        if (is_variable) {
            const float padding = (Row::height(number, true) - icon_size) / 2;
            build(ui, cell).padding({padding, 0, padding, 0});
        }
    }

    void draw() {
        views.update(1 / 60.0F);
        frame = &views.frame();
    }

    /// Whether the cells on screen show consecutive rows of the right heights, from edge to edge.
    bool is_right() const {
        uint32_t row = list.window().row_at(list.offset());
        float y = ui.absolute_rect(list.cell_of(row)).y;
        const bool covers_top = y <= 0;
        while (y < screen.y) {
            const NodeId cell = list.cell_of(row);
            if (ui.text(ui.child(cell, 1)) != Row(row).name.data() || std::abs(ui.absolute_rect(cell).y - y) > 0.01F) {
                return false;
            }
            y += Row::height(row++, is_variable);
        }
        return covers_top;
    }

    bool is_variable;
    test::CountingMemory memory;
    Fonts fonts{{.memory = &memory}};
    Ui ui{{.memory = &memory, .text = &fonts}};
    Views views{ui};
    size_t empty_bytes;
    ListView list;
    size_t list_bytes;
    const Frame* frame = nullptr;
};

class Immediate {
public:
    Immediate(uint32_t count, bool is_variable) : count_(count) {
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
        ImGui::GetIO().DisplaySize = {screen.x, screen.y};
        ImGui::GetStyle().WindowBorderSize = 0;
        ImGui::GetStyle().WindowPadding = {};
        ImGui::GetStyle().ItemSpacing = {8, fixed_height - icon_size};
        for (uint32_t row = 0; is_variable && row <= count; ++row) {
            starts_.push_back(row == 0 ? 0 : starts_.back() + Row::height(row - 1, true));
        }
    }

    void insert(uint32_t row) {
        if (!starts_.empty()) {
            starts_.insert(starts_.begin() + row, starts_[row]);
            std::for_each(starts_.begin() + row + 1, starts_.end(), [](double& start) { start += fixed_height; });
        }
        ++count_;
    }
    double start_of(uint32_t row) const { return starts_.empty() ? double{fixed_height} * row : starts_[row]; }

    /// Returns how many rows it drew.
    int draw(double offset) const {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({});
        ImGui::SetNextWindowSize({screen.x, screen.y});
        ImGui::SetNextWindowScroll({0, starts_.empty() ? static_cast<float>(offset) : 0});
        ImGui::Begin("List", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize);
        int drawn = 0;
        if (starts_.empty()) {
            ImGuiListClipper clipper;
            for (clipper.Begin(static_cast<int>(count_), fixed_height); clipper.Step();) {
                for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row, ++drawn) {
                    draw_row(row);
                }
            }
        } else {
            for (auto at = std::ranges::upper_bound(starts_, offset) - 1; *at < offset + screen.y; ++at, ++drawn) {
                ImGui::SetCursorPosY(static_cast<float>(*at - offset));
                draw_row(static_cast<uint32_t>(at - starts_.begin()));
            }
        }
        ImGui::End();
        ImGui::Render();
        return drawn;
    }

    static int draws() { return ImGui::GetDrawData()->CmdLists[0]->CmdBuffer.Size; }

private:
    static void draw_row(uint32_t number) {
        const Row row(number);
        ImGui::Image(std::bit_cast<ImTextureID>(uintptr_t{row.icon}), {icon_size, icon_size});
        ImGui::SameLine();
        ImGui::TextUnformatted(row.name.data());
        ImGui::SameLine(screen.x - 60);
        ImGui::TextUnformatted(row.score.data());
    }

    uint32_t count_;
    std::vector<double> starts_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(), ImGui::DestroyContext};
};

/// What happens between two frames. Each side goes through the same steps from the middle of the list.
struct Change {
    const char* name;
    double pixels; ///< To scroll by.
    bool jumps = false;
    bool inserts = false; ///< A row at any place before the view.
};

constexpr std::array<Change, 4> changes{{{"scroll", 7}, {"fling", 50}, {"jump", 0, true}, {"insert", 0, false, true}}};

Match match(const Change& change, bool is_variable, uint32_t count) {
    const auto gesso = std::make_shared<Retained>(count, is_variable);
    const auto imgui = std::make_shared<Immediate>(count, is_variable);
    const uint32_t middle = count / 2;
    const uint32_t last = count - 100;
    const auto any_row = [](uint32_t step, uint32_t limit) { return step * 2654435761U % limit; };

    const auto ours = [=, step = std::make_shared<uint32_t>()] {
        ListView& list = gesso->list;
        if (change.inserts) {
            list.insert(any_row(++*step, middle));
        } else if (change.jumps) {
            list.scroll_to_row(any_row(++*step, last));
        } else {
            const bool is_at_end = list.offset() > list.scroller().high() - screen.y;
            list.scroller().scroll_to(is_at_end ? 0 : list.offset() + change.pixels);
        }
        gesso->draw();
    };
    const auto theirs = [=, step = std::make_shared<uint32_t>(),
                         offset = std::make_shared<double>(imgui->start_of(middle))] {
        if (change.inserts) {
            imgui->insert(any_row(++*step, middle));
            *offset += fixed_height;
        } else if (change.jumps) {
            *offset = imgui->start_of(any_row(++*step, last));
        } else {
            *offset = *offset > imgui->start_of(last) ? 0 : *offset + change.pixels;
        }
        return imgui->draw(*offset);
    };

    gesso->list.scroll_to_row(middle);
    for (int warm = 0; warm < 3; ++warm) {
        theirs();
    }
    for (int warm = 0; warm < 3000; ++warm) {
        ours();
    }
    const size_t allocations = gesso->memory.allocations;
    for (int counted = 0; counted < 1000; ++counted) {
        ours();
    }

    const auto disagreement = [=]() -> std::string {
        gesso->list.refresh();
        gesso->draw();
        const ListWindow& window = gesso->list.window();
        const auto shown =
            static_cast<int>(window.row_at(window.offset() + screen.y) - window.row_at(window.offset())) + 1;
        // Dear ImGui's floats cannot tell one row from the next this far down, so only the counts are compared.
        const int drawn = theirs();
        return !gesso->is_right()            ? "the cells do not show the rows in view"
               : std::abs(shown - drawn) > 4 ? fmt::format("{} rows against {}", shown, drawn)
                                             : "";
    };
    return {.gesso = {ours},
            .peer = {theirs},
            .disagreement = disagreement,
            .figures = {{"allocations", static_cast<double>(gesso->memory.allocations - allocations)},
                        {"bytes_a_row", static_cast<double>(gesso->list_bytes) / count},
                        {"draws", gesso->frame->stats.draws},
                        {"peer_draws", Immediate::draws()}}};
}

void add_contests() {
    for (const Change& change : changes) {
        for (const bool is_variable : {false, true}) {
            for (const uint32_t count : {10'000U, 1'000'000U, 10'000'000U}) {
                add_contest(fmt::format("list/{}/{}/{}", change.name, is_variable ? "variable" : "fixed", count),
                            "imgui", [=] { return match(change, is_variable, count); });
            }
        }
    }
}

const Suite suite(add_contests);

} // namespace
} // namespace gesso::bench
