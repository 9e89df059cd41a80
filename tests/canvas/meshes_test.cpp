#include "canvas/canvas.hpp"
#include "canvas/fixture.hpp"
#include "gesso/builder.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::test {
namespace {

Vec2 pair_of(const Json& numbers) {
    return {numbers[0].GetFloat(), numbers[1].GetFloat()};
}

Color color_of(const Json& numbers) {
    const auto channel = [&](int at) { return static_cast<uint8_t>(std::lround(numbers[at].GetFloat() * 255)); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// Unity's run left, bottom, right, top.
Edges edges_of(const Json& numbers) {
    return {numbers[3].GetFloat(), numbers[2].GetFloat(), numbers[1].GetFloat(), numbers[0].GetFloat()};
}

/// Unity's start at the bottom left.
Bounds uv_between(Vec2 low, Vec2 high) {
    return {{low.x, 1 - high.y}, {high.x, 1 - low.y}};
}

Image image_of(const Json& reference) {
    const Json& fields = reference["graphic"];
    Image image{.color = color_of(fields["m_Color"])};
    if (fields.HasMember("m_UVRect")) {
        const Json& uv = fields["m_UVRect"];
        image.sprite = {.texture = 1,
                        .uv = uv_between(pair_of(uv), pair_of(uv) + Vec2{uv[2].GetFloat(), uv[3].GetFloat()})};
        return image;
    }
    image.mode = static_cast<ImageMode>(fields["m_Type"].GetInt());
    image.preserve_aspect = fields["m_PreserveAspect"].GetInt() != 0;
    image.fill_center = fields["m_FillCenter"].GetInt() != 0;
    image.fill_method = static_cast<FillMethod>(fields["m_FillMethod"].GetInt());
    image.fill_origin = static_cast<uint8_t>(fields["m_FillOrigin"].GetInt());
    image.fill_clockwise = fields["m_FillClockwise"].GetInt() != 0;
    image.fill_amount = fields["m_FillAmount"].GetFloat();
    if (const Json& sprite = reference["sprite"]; !sprite.IsNull()) {
        const Json& uv = sprite["outer_uv"];
        image.sprite = {.texture = 1,
                        .size = pair_of(sprite["size"]),
                        .uv = uv_between(pair_of(uv), {uv[2].GetFloat(), uv[3].GetFloat()}),
                        .border = edges_of(sprite["border"]),
                        .trim = edges_of(sprite["padding"]),
                        .repeats = sprite["wrap"] == "repeat" && !sprite["packed"].GetBool()};
        image.texels_per_unit = sprite["pixels_per_unit"].GetFloat() /
                                reference["reference_pixels_per_unit"].GetFloat() *
                                fields["m_PixelsPerUnitMultiplier"].GetFloat();
    }
    return image;
}

TEST(Meshes, AreThoseOfUnitysOwnCode) {
    SKIP_WITHOUT_SHARED();
    const auto references = read_json_lines(shared_path("reference/meshes.jsonl"));
    ASSERT_EQ(references.size(), 141U);
    for (const Json& reference : references) {
        SCOPED_TRACE(reference["case"].GetString());
        const Vec2 size = pair_of(reference["size"]);
        const Vec2 pivot = pair_of(reference["pivot"]);
        Tree tree;
        tree.rect(Tree::root) = {0, 0, size.x, size.y};
        canvas::Canvas canvas(tree);
        canvas.set_settings({.batching = {.policy = batch::Policy::Ugui}});
        canvas.set_graphic(Tree::root, {.image = image_of(reference), .pivot = pivot});
        std::vector<Effect> effects;
        for (const Json& effect : reference["effects"].GetArray()) {
            effects.push_back({effect["script"] == "Outline" ? Effect::Kind::Outline : Effect::Kind::Shadow,
                               color_of(effect["m_EffectColor"]), pair_of(effect["m_EffectDistance"]) * Vec2{1, -1},
                               effect["m_UseGraphicAlpha"].GetInt() != 0});
        }
        canvas.set_effects(Tree::root, effects);

        // The vertex buffer holds the mesh even if it has no area, and so is not drawn.
        const std::span<const Vertex> vertices = canvas.frame().list.vertices.items;
        const Json& indices = reference["indices"];
        const size_t quads = indices.Size() / 6;
        ASSERT_GE(vertices.size(), 4 * quads);
        for (const Vertex& spare : vertices.subspan(4 * quads)) {
            ASSERT_EQ(spare.color, Color{});
            ASSERT_EQ(spare.position, Vec2{});
        }
        for (uint32_t at = 0; at < indices.Size(); ++at) {
            const Vertex& vertex = vertices[at / 6 * 4 + canvas::quad_indices[at % 6]];
            const uint32_t index = indices[at].GetUint();
            const Vec2 position = pair_of(reference["positions"][index]);
            const Vec2 uv = pair_of(reference["uvs"][index]);
            ASSERT_NEAR(vertex.position.x - pivot.x * size.x, position.x, 1e-3) << at;
            ASSERT_NEAR((1 - pivot.y) * size.y - vertex.position.y, position.y, 1e-3) << at;
            ASSERT_NEAR(vertex.uv.x, uv.x, 1e-5) << at;
            ASSERT_NEAR(1 - vertex.uv.y, uv.y, 1e-5) << at;
            for (int channel = 0; channel < 4; ++channel) {
                ASSERT_EQ((std::bit_cast<std::array<uint8_t, 4>>(vertex.color)[channel]),
                          reference["colors"][index][channel].GetInt());
            }
        }
        canvas::Report report;
        canvas.report(report);
        if (!report.meshes.empty()) {
            EXPECT_EQ(report.vertices, reference["positions"].Size());
        }
    }
}

TEST(Meshes, TilesGrowToStayWithinUnitysLimit) {
    canvas::Mesh mesh(std::pmr::new_delete_resource());
    const Image image{.sprite = {.texture = 1, .size = {1, 1}}, .mode = ImageMode::Tiled};
    canvas::add_image(image, {1e6F, 2000}, {}, {}, mesh);
    EXPECT_LE(mesh.quad_count(), 16250U);
    Bounds covered;
    for (const Vertex& vertex : mesh.vertices) {
        covered = covered.united({vertex.position, vertex.position});
    }
    EXPECT_NEAR(covered.size().x, 1e6, 1);
    EXPECT_NEAR(covered.size().y, 2000, 0.01);
}

TEST(Meshes, SnappingDoesNotWrapTextThatHugs) {
    for (int percent = 50; percent < 200; percent += 7) {
        BlockText text;
        Ui ui({.text = &text});
        ui.set_pixel_snapping(static_cast<float>(percent) / 100);
        build(ui).padding(3).label("Equip", {.size = 10});
        ui.frame();
        canvas::Report report;
        ui.canvas().report(report);
        ASSERT_EQ(report.meshes.size(), 1U);
        EXPECT_NEAR(report.meshes[0].bounds.size().x, 5 * 5, 0.1) << percent;
    }
}

} // namespace
} // namespace gesso::test
