#include "gesso/builder.hpp"
#include "gesso/document_files.hpp"
#include "raster/picture.hpp"
#include "support/files.hpp"
#include "support/memory_files.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

namespace gesso {
namespace {

// Every layout key, as the writer spells it.
constexpr std::string_view every_key = R"json({"gesso": 1, "root":
  {"name": "Shop \"A\" 店\n", "layout": "row", "width": 120.5, "height": "fill 2", "min_width": 1, "max_width": 900, "min_height": 2, "max_height": 800, "padding": [1, 2, 3, 4], "gap": [5, 6], "justify": "evenly", "align": "baseline", "wrap": true, "reverse": true, "direction": "rtl", "children": [
    {"layout": "grid", "width": "33.3%", "height": "aspect 1.5", "columns": "120 repeat(2, 1fr)", "rows": "auto", "flow": "column dense", "children": [
      {"width": "fill", "content": [7, 7], "margin": -3, "align_self": "end", "column": 2, "row": 3, "column_span": 4, "row_span": 5}
    ]},
    {"placement": "absolute", "left": 0, "top": -1, "right": 2, "bottom": 3, "offset": [0.1, -8]},
    {}
  ]}
}
)json";

std::string rewritten(std::string_view json) {
    Layout layout;
    const auto read = read_document(json, "a.json", layout, layout.root());
    return read ? *write_document(layout, layout.root()) : read.error().message;
}

/// "LINE: MESSAGE", for a document that must fail and leave the layout as it was.
std::string error_of(std::string_view json) {
    Layout layout;
    const auto read = read_document(json, "a.json", layout, layout.root());
    if (read) {
        return "no error";
    }
    EXPECT_EQ(read.error().file, "a.json");
    EXPECT_EQ(*write_document(layout, layout.root()), "{\"gesso\": 1, \"root\":\n  {}\n}\n");
    return std::to_string(read.error().line) + ": " + read.error().message;
}

std::string error_in_child(const std::string& members) {
    return error_of("{\"gesso\": 1,\n\"root\": {\"width\": 5, \"children\": [{},\n{" + members + "}]}}");
}

std::string chain(size_t depth) {
    std::string json = R"({"gesso": 1, "root": )";
    for (size_t level = 1; level < depth; ++level) {
        json += R"({"children": [)";
    }
    json += "{}";
    for (size_t level = 1; level < depth; ++level) {
        json += "]}";
    }
    return json + "}";
}

TEST(Document, KeysSetTheStyle) {
    Layout layout;
    ASSERT_TRUE(read_document(every_key, "a.json", layout, layout.root()));
    const Style root = layout.style(layout.root());
    EXPECT_EQ(layout.name(layout.root()), "Shop \"A\" 店\n");
    EXPECT_EQ(root.height, fill(2));
    EXPECT_EQ(root.padding, Edges(1, 2, 3, 4));
    EXPECT_EQ(root.gap, Gap(5, 6));
    EXPECT_EQ(root.justify, Justify::Evenly);
    EXPECT_EQ(root.direction, Direction::RightToLeft);
    const NodeId grid = layout.child(layout.root(), 0);
    EXPECT_EQ(layout.style(grid).width, percent(33.3F));
    EXPECT_EQ(layout.style(grid).flow, GridFlow::ColumnDense);
    EXPECT_EQ(layout.columns(grid), "120 repeat(2, 1fr)");
    EXPECT_EQ(layout.style(layout.child(grid, 0)).margin, Edges(-3));
}

TEST(Document, IsWrittenAsItWasRead) {
    EXPECT_EQ(rewritten(every_key), every_key);
}

TEST(Document, ByteOrderMarkAndLineEndingsChangeNothing) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : every_key) {
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    EXPECT_TRUE(is_document(windows));
    EXPECT_EQ(rewritten(windows), every_key);
}

TEST(Document, NumbersKeepTheirBits) {
    test::Random random(1);
    for (int round = 0; round < 500; ++round) {
        const float value = random.real(0.1F, 1) * random.pick(std::array{1e-7F, 1.0F, 1000.0F, 1e9F});
        Layout written;
        build(written).size(value, percent(value)).margin(-value);
        Layout read;
        ASSERT_TRUE(read_document(*write_document(written, written.root()), "", read, read.root()));
        const Style style = read.style(read.root());
        ASSERT_TRUE(style.width == value && style.height == percent(value) && style.margin == -value) << value;
    }
}

TEST(Document, ErrorsNameTheLineTheKeyAndTheNearestSpelling) {
    EXPECT_EQ(error_in_child(R"("widht": 5)"), R"(3: "widht" is not a key here. Did you mean "width"?)");
    EXPECT_EQ(error_in_child(R"("minWidth": 5)"), R"(3: "minWidth" is not a key here. Did you mean "min_width"?)");
    EXPECT_EQ(error_in_child(R"("zzzzzz": 5)"), R"(3: "zzzzzz" is not a key here.)");
    EXPECT_EQ(error_in_child("\"name\": \"a\\n\\nb\",\n\"layout\": \"colum\""),
              R"(4: "layout" must be one of "column", "row", "grid", "absolute", not "colum". Did you mean "column"?)");
    EXPECT_TRUE(error_in_child(R"("justify": "space-between")").ends_with(R"(Did you mean "between"?)"));
    EXPECT_TRUE(error_in_child(R"("width": "fil 2")").ends_with(R"(Did you mean "fill"?)"));
    EXPECT_EQ(error_in_child(R"("gap": 1, "gap": 2)"), R"(3: "gap" is given twice. Keep one.)");
    EXPECT_EQ(error_in_child(R"("padding": [1, 2])"),
              R"(3: "padding" must be a number or [top, right, bottom, left], not a list of 2.)");
    EXPECT_EQ(error_in_child(R"("column": 1.5)"), R"(3: "column" must be a whole number from 1 to 1000, not 1.5.)");
    for (const char* faulty : {R"("width": -1)", R"("width": 1e30)", R"("width": "nan%")", R"("width": "aspect 0")",
                               R"("width": "120px")", R"("width": null)", R"("wrap": 1)", R"("name": 1)",
                               R"("columns": "1fr,")", R"("children": {})", R"("children": [3])", R"("content": 3)"}) {
        const std::string member = faulty;
        EXPECT_TRUE(error_in_child(member).starts_with("3: " + member.substr(0, member.find(':')))) << member;
    }
}

TEST(Document, OtherFilesAreRefusedByName) {
    EXPECT_TRUE(error_of("{\"gesso\": 1,\n\"root\": {,}}").starts_with("2: This is not valid JSON"));
    EXPECT_TRUE(error_of("").starts_with("1: This is not valid JSON"));
    EXPECT_TRUE(error_of("[1]").starts_with("1: This is not a Gesso document"));
    EXPECT_TRUE(error_of(R"({"gesso": 1})").starts_with(R"(1: "root" is missing)"));
    EXPECT_TRUE(error_of(R"({"new": 1, "gesso": 2})").ends_with("Update Gesso."));
    EXPECT_TRUE(error_of(std::string("\xFF\xFE{\0}\0", 6)).ends_with("Save it as UTF-8."));
    EXPECT_NE(error_in_child("\"name\": \"caf\xE9\"").find("encoding"), std::string::npos);
}

TEST(Document, CutOffAnywhereIsAnError) {
    for (size_t length = 0; length + 1 < every_key.size(); ++length) {
        ASSERT_NE(error_of(every_key.substr(0, length)), "no error") << length;
    }
}

TEST(Document, IsToldFromOtherJson) {
    EXPECT_TRUE(is_document(R"({"root": {}, "gesso": 1})"));
    EXPECT_TRUE(is_document(R"({"root": {,}, "gesso": 1})"));
    EXPECT_FALSE(is_document(R"({"dependencies": {"gesso": "1.0"}})"));
    EXPECT_FALSE(is_document(R"([{"gesso": 1}])"));
    EXPECT_FALSE(is_document(""));
}

TEST(Document, NestsToItsLimit) {
    const std::string deepest = rewritten(chain(max_document_depth));
    EXPECT_LT(deepest.size(), 200 * max_document_depth);
    EXPECT_EQ(rewritten(deepest), deepest);
    EXPECT_EQ(error_of(chain(max_document_depth + 1)), "1: Nodes nest more than 20000 deep.");
}

TEST(Document, CustomLayoutsGoByName) {
    struct Nothing final : CustomLayout {
        Vec2 arrange(NodeId, Vec2, CustomChildren&) override { return {}; }
    } wheel;
    const std::string json = "{\"gesso\": 1, \"root\":\n  {\"layout\": \"wheel\"}\n}\n";
    Layout layout;
    ASSERT_TRUE(read_document(json, "", layout, layout.root(), {{"wheel", &wheel}}));
    EXPECT_EQ(layout.custom_layout(layout.root()), &wheel);
    EXPECT_EQ(*write_document(layout, layout.root(), {{"wheel", &wheel}}), json);
    EXPECT_FALSE(write_document(layout, layout.root()));
}

TEST(Document, NothingIsWrittenThatCannotBeRead) {
    Layout layout;
    layout.set_name(layout.root(), "caf\xE9");
    EXPECT_FALSE(write_document(layout, layout.root()));
    EXPECT_FALSE(write_document(layout, {}));
}

constexpr std::string_view every_graphic_key = R"json({"gesso": 1, "root":
  {"color": "#102030", "bottom_color": "#40506070", "radius": [1, 2, 3, 4], "border": 2, "border_color": "#ffffff", "clip": true, "children": [
    {"image": "../art/sheet.png", "mask": {"show_graphic": false}, "hit": true},
    {"image": {"source": "../art/sheet.png#xywh=2,1,6,3", "color": "#ff0000", "mode": "filled", "border": 1, "texels_per_unit": 0.5, "preserve_aspect": true, "fill_center": false, "fill_method": "radial90", "fill_origin": 3, "fill_clockwise": false, "fill_amount": 0.25}},
    {"text": "Buy", "effects": [{}, {"kind": "outline", "color": "#00ff00", "distance": [2, -2], "use_graphic_alpha": false}]},
    {"text": {"value": "é", "size": 20, "min_size": 8, "color": "#000000", "line_spacing": 1.5, "wrap": false, "ellipsis": true, "align": "right", "vertical_align": "middle", "direction": "rtl", "outline_width": 1, "outline_color": "#010203", "shadow_offset": [1, 2], "shadow_blur": 3, "shadow_color": "#00000080"}},
    {"color": "#00000000", "material": 7, "visible": false, "opacity": 0.5, "tint": "#808080", "scale": [2, -1], "rotation": 45, "pivot": [0, 1], "clip": {"padding": 3, "softness": [4, 0]}, "canvas": {"layer": -1, "order": 2}, "baked": true, "hit": {"padding": -5}}
  ]}
}
)json";

class DrawnDocument : public testing::Test {
protected:
    DrawnDocument() { files.add("/game/art/sheet.png", *raster::encode_png({8, 4, std::vector<Color>(32)})); }

    std::string error_in(const std::string& members) {
        const auto read =
            read_document("{\"gesso\": 1, \"root\": {\n" + members + "}}", "", ui, ui.root(), {}, &assets);
        return read ? "no error" : std::to_string(read.error().line) + ": " + read.error().message;
    }

    test::MemoryFiles files;
    Fonts fonts;
    Ui ui{{.text = &fonts}};
    DocumentFiles assets{files, "/game/screens", ui, fonts};
};

TEST_F(DrawnDocument, KeysSetTheGraphicsAndAreWrittenBack) {
    const auto read = read_document(every_graphic_key, "", ui, ui.root(), {}, &assets);
    ASSERT_TRUE(read) << read.error().message;
    ui.frame();
    EXPECT_EQ(ui.box(ui.root()).value_or(Box()).bottom_color, rgb(0x405060, 0x70));
    EXPECT_EQ(ui.rect(ui.child(ui.root(), 0)).size(), (Vec2{8, 4}));
    EXPECT_EQ(ui.rect(ui.child(ui.root(), 1)).size(), (Vec2{12, 6}));
    EXPECT_EQ(ui.text(ui.child(ui.root(), 2)), "Buy");
    EXPECT_EQ(ui.sort_order(ui.child(ui.root(), 4)), (SortOrder{-1, 2}));
    EXPECT_EQ(*write_document(ui, ui.root(), {}, &assets), every_graphic_key);
    EXPECT_FALSE(write_document(ui, ui.root()));
}

TEST_F(DrawnDocument, ShortColoursRepeatTheirDigits) {
    ASSERT_EQ(error_in(R"("color": "#F80", "tint": "#1234")"), "no error");
    EXPECT_EQ(ui.box(ui.root()).value_or(Box()).color, rgb(0xff8800));
    EXPECT_EQ(ui.tint(ui.root()), rgb(0x112233, 0x44));
}

TEST_F(DrawnDocument, ErrorsInsidePartsNameTheirOwnLine) {
    EXPECT_EQ(error_in("\"text\": {\n\"colour\": 1}"), R"(3: "colour" is not a key here. Did you mean "color"?)");
    EXPECT_TRUE(error_in("\"image\":\n\"gone.png\"").starts_with(R"(3: "gone.png" cannot be used)"));
    EXPECT_TRUE(error_in(R"("image": "../art/sheet.png#xywh=4,0,5,1")").ends_with("lie inside the picture"));
    EXPECT_TRUE(error_in(R"("text": {"font": "../art/sheet.png"})").starts_with(R"(2: "../art/sheet.png" cannot)"));
    for (const char* faulty : {R"("color": "red")", R"("color": "#12345")", R"("color": "#12x")", R"("opacity": 2)",
                               R"("clip": 1)", R"("text": true)", R"("effects": [1])"}) {
        const std::string member = faulty;
        EXPECT_TRUE(error_in(member).starts_with("2: " + member.substr(0, member.find(':')) + " must be")) << member;
    }
}

TEST(Document, ALayoutLeavesGraphicsOut) {
    EXPECT_EQ(rewritten(R"({"gesso": 1, "root": {"width": 5, "image": "gone.png"}})"),
              "{\"gesso\": 1, \"root\":\n  {\"width\": 5}\n}\n");
}

TEST(Document, TheSchemaFileIsCurrent) {
    EXPECT_TRUE(test::read_file(test::source_path("docs/gesso.schema.json")) == document_schema())
        << "Run: gesso schema -o docs/gesso.schema.json";
}

} // namespace
} // namespace gesso
