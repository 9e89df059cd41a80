// Real Dear ImGui with no renderer. Its default font is 7 by 13 pixels a letter, and a button pads that by 4 and 3.
#include "gesso/builder.hpp"
#include "gesso/imgui.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace gesso::test {
namespace {

class ImGuiAdapter : public testing::Test {
protected:
    ImGuiAdapter() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {1000, 800};
        ImGui::GetIO().Fonts->Build();
        ImGui::GetStyle().WindowPadding = {0, 0};
    }
    ~ImGuiAdapter() override { ImGui::DestroyContext(); }

    /// Runs `content` in a bare window at (100, 50).
    void frames(int count, const std::function<void()>& content) const {
        for (int frame = 0; frame < count; ++frame) {
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({100, 50});
            ImGui::SetNextWindowSize(window);
            ImGui::Begin("Window", nullptr, ImGuiWindowFlags_NoDecoration);
            content();
            ImGui::End();
            ImGui::Render();
        }
    }

    void drag(ImVec2 from, ImVec2 to, const std::function<void()>& content) const {
        for (const auto& [position, is_down] : {std::pair{from, false}, {from, true}, {to, true}, {to, false}}) {
            ImGui::GetIO().MousePos = position;
            ImGui::GetIO().MouseDown[0] = is_down;
            frames(1, content);
        }
    }

    static Rect last_item() {
        return {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y, ImGui::GetItemRectSize().x,
                ImGui::GetItemRectSize().y};
    }

    Layout layout;
    ImVec2 window{400, 300};
};

TEST_F(ImGuiAdapter, WidgetsHugFillAndTakeClicksWhereTheyAreLaidOut) {
    const auto row = build(layout).size(fill(), fill()).layout(Arrangement::Row).padding(10).gap(5);
    const NodeId nodes[] = {row.box(), row.box().size(fill(), fill()).padding(2)};
    Rect rects[2];
    int clicks[2] = {};
    const auto content = [&] {
        const imgui::Area area(layout);
        for (const int at : {0, 1}) {
            const auto cell = area.cell(nodes[at]);
            clicks[at] += ImGui::Button("Same", cell.size()) ? 1 : 0;
            rects[at] = last_item();
        }
    };
    frames(2, content);
    EXPECT_EQ(rects[0], (Rect{110, 60, 36, 19}));
    EXPECT_EQ(rects[1], (Rect{153, 62, 335, 276}));
    frames(1, content);
    EXPECT_EQ(layout.counts().measured + layout.counts().distributed, 0U);

    drag({300, 200}, {300, 200}, content);
    EXPECT_EQ(clicks[0], 0);
    EXPECT_EQ(clicks[1], 1);

    window = {200, 100};
    frames(1, content);
    EXPECT_EQ(rects[1], (Rect{153, 62, 135, 76}));
}

TEST_F(ImGuiAdapter, TextWrapsAtItsNodeAndHuggingTextGrows) {
    const NodeId narrow = build(layout).box().width(40);
    const NodeId hugging = build(layout).box();
    const NodeId hidden = build(layout).box().placement(Placement::Collapsed);
    const char* words = "ab";
    Rect whole;
    const auto content = [&] {
        {
            const imgui::Area area(layout);
            for (const NodeId node : {narrow, hugging}) {
                const auto cell = area.cell(node);
                ImGui::TextUnformatted(words);
            }
            EXPECT_FALSE(area.cell(hidden));
            EXPECT_FALSE(area.cell({77, 1}));
        }
        whole = last_item();
    };
    frames(2, content);
    words = "aaaa bbbb cccc";
    frames(2, content);
    EXPECT_EQ(layout.rect(narrow), (Rect{0, 0, 40, 39}));
    EXPECT_EQ(layout.rect(hugging), (Rect{0, 39, 98, 13}));
    EXPECT_EQ(whole, (Rect{100, 50, 98, 52}));
}

TEST_F(ImGuiAdapter, InspectorPicksSelectsAndEdits) {
    const NodeId first = build(layout).box("100%s ##n").size(50, 50);
    const NodeId inner = build(layout).box().box("Inner").size(50, 50);
    imgui::Inspector inspector;
    const auto content = [&] {
        layout.solve();
        inspector.draw(layout, {600, 400});
    };
    frames(2, content);
    drag({110, 58}, {620, 470}, content);
    EXPECT_EQ(inspector.selected(), inner);

    // Below the 23 pixels of the toolbar, each row of the tree takes 17.
    drag({200, 96}, {200, 96}, content);
    EXPECT_EQ(inspector.selected(), first);

    // The width's number follows two lines of text, and moves half a unit a pixel.
    drag({390, 115}, {430, 115}, content);
    EXPECT_EQ(layout.style(first).width, Size(70));

    layout.remove(first);
    frames(1, content);
    EXPECT_FALSE(inspector.selected());
}

TEST_F(ImGuiAdapter, InspectorDrawsOnlyTheRowsInViewOfAHugeTree) {
    Ui ui;
    NodeId deepest = ui.root();
    for (int depth = 0; depth < 20'000; ++depth) {
        deepest = ui.add(deepest, {.layout = Arrangement::Grid});
    }
    imgui::Inspector inspector;
    inspector.select(ui, deepest);
    frames(3, [&] { inspector.draw(ui); });
    EXPECT_EQ(inspector.selected(), deepest);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000);
}

} // namespace
} // namespace gesso::test
