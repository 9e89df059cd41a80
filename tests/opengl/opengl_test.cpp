#include "gesso/opengl.hpp"
#include "opengl/headless.hpp"
#include "raster/lists.hpp"
#include "raster/renderer.hpp"

#include <gtest/gtest.h>

namespace gesso::opengl {
namespace {

using test::Api;
using test::Headless;
using test::ListMaker;

constexpr int width = 101;
constexpr int height = 99;

constexpr uint64_t strays_when_turned = width * height / test::pixels_per_stray;

/// Both renderers, with the same textures, seeing the same frames.
class Pair {
public:
    explicit Pair(Api api, Loader loader = Headless::find)
        : context(api, width, height), card(std::move(*Renderer::create(loader))) {
        test::Random random(1);
        const test::PictureTextures made = test::random_textures(random);
        for (const auto& [id, picture] : made.pictures) {
            names_[id] = *card.add_texture(picture.width, picture.height, picture.pixels, id == made.repeating);
            textures_.pictures[names_[id]] = picture;
        }
        textures_.repeating = names_[made.repeating];
    }

    /// Gives the list OpenGL's names for the ids of random_textures().
    ListMaker named(ListMaker maker) {
        for (Draw& draw : maker.draws) {
            for (TextureId& texture : draw.textures) {
                texture = names_.contains(texture) ? names_[texture] : texture;
            }
        }
        return maker;
    }

    raster::Picture on_card(const DrawList& list) {
        EXPECT_EQ(card.render(list, width, height).value_or(Error{}).message, "");
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return context.take_picture();
    }

    /// The pixels that differ by more than the tolerance.
    uint64_t strays(const DrawList& list) {
        const raster::Picture expected = *software_.render(list, {width, height});
        EXPECT_TRUE(std::ranges::any_of(expected.pixels, &Color::a));
        return raster::compare(on_card(list), expected, test::card_levels).pixels;
    }

    Headless context;
    Renderer card;

private:
    std::map<TextureId, TextureId> names_;
    test::PictureTextures textures_;
    raster::Renderer software_{&textures_};
};

ListMaker random_list(uint32_t seed, bool turned, uint32_t textures) {
    test::Random random(seed);
    return test::random_list(random, turned, textures);
}

TEST(OpenGl, MatchesTheSoftwareRendererOnRandomLists) {
    for (const auto& [api, textures] : {std::pair{Api::Desktop, 16U}, {Api::Es, 3U}}) {
        Pair pair(api);
        for (uint32_t seed = 0; seed < 20; ++seed) {
            const bool turned = seed % 2 == 1;
            EXPECT_LE(pair.strays(pair.named(random_list(seed, turned, textures)).list()),
                      turned ? strays_when_turned : 0)
                << "seed " << seed;
        }
    }
}

TEST(OpenGl, DrawsMoreTexturesThanTheCardHasSamplers) {
    const Loader small_card = [](const char* name) {
        const decltype(&glGetIntegerv) get = [](GLenum setting, GLint* value) {
            glGetIntegerv(setting, value);
            *value = setting == GL_MAX_TEXTURE_IMAGE_UNITS ? 5 : *value;
        };
        return std::string_view(name) == "glGetIntegerv" ? reinterpret_cast<void*>(get) : Headless::find(name);
    };
    Pair pair(Api::Es, small_card);
    EXPECT_EQ(pair.strays(pair.named(random_list(1, false, 16)).list()), 0U);
}

TEST(OpenGl, GivesEdgesThroughPixelCentresToTheSameSide) {
    Pair pair(Api::Desktop);
    ListMaker maker;
    maker.start().quad({{1.5F, 2.5F}, {14.5F, 24.5F}});
    maker.clips.push_back({.bounds = {{30.5F, 40.5F}, {50.5F, 60.5F}}});
    maker.start().quad({{0, 0}, {99, 99}});
    EXPECT_EQ(pair.strays(maker.list()), 0U);
}

TEST(OpenGl, KeepsMasksUploadsAndBakesFromFrameToFrame) {
    constexpr TextureId page = first_library_texture;
    constexpr TextureId layer = page + 1;
    std::array<uint8_t, 9> coverage{255, 51, 0, 0, 0, 200, 0, 0, 100};
    ListMaker maker;
    const auto masked = [&](Bounds box) {
        maker.start({Shading::Coverage}, page, {.stencil = {1, 0, 255}, .write_color = false, .discard_clear = true})
            .quad(box);
        maker.start({}, 0, {.stencil = {1, 1, 0}}).quad({{0, 0}, {99, 99}}, rgb(0x40C080, 200));
    };
    masked({{15, 17}, {24, 26}});
    const std::vector<Draw> inside = std::exchange(maker.draws, {});
    masked({{50, 50}, {59, 59}});
    maker.start({Shading::Baked}, layer).quad({{40, 0}, {80, 35}});
    maker.uploads = {{page, TexelFormat::R8, 3, 3, coverage.data(), 0, 3}};
    maker.bakes = {{layer, 40, 35, {3, 4}, inside}};

    Pair pair(Api::Es);
    EXPECT_EQ(pair.strays(maker.list()), 0U);
    coverage = {0, 0, 0, 255, 0, 0, 255, 255, 255};
    maker.uploads = {{page, TexelFormat::R8, 3, 3, coverage.data(), 1, 1}};
    maker.bakes[0].stale = false;
    EXPECT_EQ(pair.strays(maker.list()), 0U);
    maker.bakes = {{layer, 20, 30, {9, 9}, inside}};
    EXPECT_EQ(pair.strays(maker.list()), 0U);

    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    EXPECT_NE(pair.card.render(maker.list(), width, height).value_or(Error{}).message.find("stencil"),
              std::string::npos);
}

TEST(OpenGl, UploadsTheChangedRangesAndNoOthers) {
    Pair pair(Api::Desktop);
    ListMaker maker;
    const auto add_cells = [&](int count) {
        for (int cell = 0; cell < count; ++cell) {
            const auto index = static_cast<int>(maker.elements.size());
            const int row = index / 33;
            maker.elements.push_back({.offset = Vec2{1.F * (index % 33), 1.F * row} * 3});
            maker.quad({{0, 0}, {1, 1}});
        }
    };
    maker.draw();
    add_cells(100);
    EXPECT_EQ(pair.strays(maker.list()), 0U);
    add_cells(900);
    EXPECT_EQ(pair.strays(maker.list()), 0U);

    const auto move = [&](const std::vector<Range>& ranges, const std::vector<Range>& announced) {
        for (const Range& range : ranges) {
            for (Element& element : std::span(maker.elements).subspan(range.first, range.count)) {
                element.offset.x += 1;
            }
        }
        DrawList list = maker.list();
        list.elements.changed = announced;
        return pair.strays(list);
    };
    const std::vector<Range> across_lines{{3, 1}, {200, 700}};
    EXPECT_EQ(move(across_lines, across_lines), 0U);
    std::vector<Range> many;
    for (uint32_t first = 10; first < 1000; first += 10) {
        many.push_back({first, 2});
    }
    EXPECT_EQ(move(many, many), 0U);
    EXPECT_EQ(move({{0, 1}}, {}), 2U);
}

TEST(OpenGl, RunsMaterialsAndReportsThoseThatDoNotCompile) {
    Pair pair(Api::Es);
    ASSERT_FALSE(pair.card.set_material(
        7, {"uniform float tint; vec4 material(vec4 color) { return color.bgra * tint; }",
            [](unsigned program) { glUniform1f(glGetUniformLocation(program, "tint"), 0.2F); }}));
    const std::optional<Error> error = pair.card.set_material(7, {"vec4 material(vec4 color) { return misspelt; }"});
    EXPECT_NE(error.value_or(Error{}).message.find("misspelt"), std::string::npos);

    ListMaker maker;
    maker.start({}, 0, {.material = 7}).quad({{0, 0}, {1, 1}}, rgb(0xFF0000));
    maker.start({}, 0, {.material = 8}).quad({{1, 0}, {2, 1}}, rgb(0xFF0000));
    const raster::Picture picture = pair.on_card(maker.list());
    EXPECT_EQ(picture.at(0, 0), (Color{0, 0, 51, 51}));
    EXPECT_EQ(picture.at(1, 0), rgb(0xFF0000));
}

TEST(OpenGl, NeitherDependsOnTheHostsStateNorChangesIt) {
    Pair pair(Api::Desktop);
    ListMaker maker = pair.named(random_list(2, false, 1));
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glBlendEquation(GL_MIN);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 3, 7);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glViewport(1, 2, 3, 4);
    const auto state = [] {
        std::vector<std::array<GLint, 4>> values;
        for (const GLenum name :
             {GL_SAMPLER_BINDING, GL_TEXTURE_BINDING_2D, GL_ACTIVE_TEXTURE, GL_CULL_FACE, GL_DEPTH_TEST, GL_BLEND,
              GL_BLEND_EQUATION_RGB, GL_BLEND_DST_RGB, GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_UNPACK_ROW_LENGTH,
              GL_UNPACK_ALIGNMENT, GL_VIEWPORT, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING}) {
            glGetIntegerv(name, values.emplace_back().data());
        }
        return values;
    };
    const auto before = state();
    EXPECT_EQ(pair.strays(maker.list()), 0U);
    EXPECT_EQ(state(), before);
}

TEST(OpenGl, RefusesAMissingContextAndImpossibleTextures) {
    EXPECT_FALSE(Renderer::create(Headless::find));
    EXPECT_FALSE(Renderer::create([](const char*) -> void* { return nullptr; }));
    Pair pair(Api::Es);
    const std::vector<Color> texels(1 << 17);
    EXPECT_FALSE(pair.card.add_texture(2, 2, texels));
    EXPECT_FALSE(pair.card.add_texture(1 << 17, 1, texels));
}

} // namespace
} // namespace gesso::opengl
