#include "gesso/opengl.hpp"
#include "inventory/game.hpp"
#include "opengl/headless.hpp"
#include "raster/renderer.hpp"

#include <gtest/gtest.h>

namespace inventory {
namespace {

/// Plays the example with the pointer. Both renderers see every frame.
class Inventory : public testing::Test {
protected:
    static constexpr int width = 900;
    static constexpr int height = 500;

    Inventory() {
        game.resize({width, height});
        wait();
    }

    void wait() {
        for (int frame = 0; frame < 40; ++frame) {
            const DrawList& list = game.step(1 / 60.F).list;
            software.receive(list);
            EXPECT_FALSE(card->receive(list));
        }
    }

    Vec2 middle(NodeId node) const { return ui.to_screen(node).apply(ui.rect(node).size() * 0.5F); }
    void click(NodeId node) {
        game.input().pointer_down(middle(node));
        game.input().pointer_up(middle(node));
        wait();
    }
    void click(std::string_view name) { click(ui.find(name)); }
    NodeId slot(uint32_t index) const { return game.bag().slot(index); }
    std::string_view text(std::string_view name) const { return ui.text(ui.find(name)).value_or(""); }

    void expect_renderers_agree() {
        const DrawList& list = game.step(1 / 60.F).list;
        EXPECT_FALSE(card->render(list, width, height));
        const raster::Difference difference =
            raster::compare(context.take_picture(), *software.render(list, {width, height}), test::card_levels);
        EXPECT_LE(difference.pixels, width * height / test::pixels_per_stray);
    }

    test::Headless context{test::Api::Es, width, height};
    Result<opengl::Renderer> card = opengl::Renderer::create(test::Headless::find);
    raster::Renderer software;
    Game game;
    const Ui& ui = game.ui();
};

TEST_F(Inventory, PlaysInOneDrawAndLooksTheSameInBothRenderers) {
    expect_renderers_agree();
    EXPECT_EQ(text("Draws"), "1");

    // The axe's attack is 121, and that of the sword which it replaces is 96.
    const int attack = std::stoi(std::string(text("Attack")));
    click(slot(1));
    EXPECT_EQ(text("Chosen"), "Twinmoon Axe");
    click("Act");
    EXPECT_EQ(text("Attack"), std::to_string(attack + 121 - 96));

    click("Goods");
    click(slot(1));
    click("Act");
    EXPECT_EQ(text("Chosen"), "Heart Ruby");
    EXPECT_EQ(text("Purse"), "13,980");

    const float top = middle(slot(18)).y;
    game.input().wheel(middle(ui.find("Grid")), {0, 20});
    game.cast(1);
    wait();
    EXPECT_NEAR(middle(slot(18)).y, top - 20, 1);
    expect_renderers_agree();
    EXPECT_EQ(text("Draws"), "1");

    click("Close");
    click(slot(0));
    EXPECT_EQ(text("Chosen"), "Heart Ruby");
    expect_renderers_agree();
}

TEST_F(Inventory, SortsItsGridAndFindsTheHeroAmongAMillion) {
    click("Order");
    for (const Key key : {Key::End, Key::Submit}) {
        game.input().key(key);
    }
    wait();
    click(slot(0));
    EXPECT_EQ(text("Chosen"), "Adder's Tooth");

    const auto shows_hero = [&] {
        for (NodeId node = ui.find("Ranks"); node; node = ui.next(node)) {
            if (ui.text(node) == "Wren" && std::abs(middle(node).y - middle(ui.find("Ranks")).y) < 40) {
                return true;
            }
        }
        return false;
    };
    game.input().wheel(middle(ui.find("Ranks")), {0, 1e6F});
    wait();
    EXPECT_FALSE(shows_hero());
    click("Find me");
    wait();
    EXPECT_TRUE(shows_hero());
}

TEST_F(Inventory, ReflowsAsItsWindowChanges) {
    const auto columns = [&](Vec2 size) {
        game.resize(size);
        wait();
        expect_renderers_agree();
        uint32_t count = 1;
        while (ui.rect(slot(count)).y == ui.rect(slot(0)).y) {
            ++count;
        }
        return count;
    };
    EXPECT_LT(columns({500, 500}), columns({900, 400}));
    game.resize({0, 0});
    wait();
    EXPECT_GE(columns({width, height}), 4U);
}

} // namespace
} // namespace inventory
