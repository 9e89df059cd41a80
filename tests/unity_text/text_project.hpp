#pragma once

#include "assets/font_face.hpp"
#include "support/memory_files.hpp"
#include "unity/files/project.hpp"
#include "unity/files/yaml_file.hpp"
#include "unity/text/text_block.hpp"

#include <fmt/core.h>

#include <optional>

namespace gesso::test {

/// A Unity project in memory with fonts of round numbers, so that expected sizes are mental arithmetic. Assets are
/// numbered, and the number is the GUID.
class TextProject {
public:
    enum Id : uint8_t { Main = 1, Extra, Sprites, Settings, FontFile, Other, OtherMaterial, Sheet, Absent };
    static constexpr int64_t font_material = 21;
    static constexpr int64_t font_atlas = 28;

    MemoryFiles files;

    /// At size 100, Main's letters advance 50 and its capitals 60, with ink from 5 to 45 or 55 and 70 high; a space
    /// advances 25. Lines rise 80, fall 20 and are 120 apart. `AV` is kerned by -10. Extra has two Chinese characters.
    TextProject() {
        add(Main, "Main.asset",
            tmp_font(U"abcdefghijklmnopqrstuvwxyzABV0123456789-<>/=# …□",
                     "  m_FallbackFontAssetTable:\n  - " + reference(Extra) + R"(
  m_FontFeatureTable:
    m_GlyphPairAdjustmentRecords:
    - m_FirstAdjustmentRecord: {m_GlyphIndex: 65, m_GlyphValueRecord: {m_XAdvance: -10}}
      m_SecondAdjustmentRecord: {m_GlyphIndex: 86, m_GlyphValueRecord: {m_XAdvance: 0}}
)"));
        add(Extra, "Resources/Fonts/Extra.asset",
            tmp_font(U"山。a", "  m_FallbackFontAssetTable:\n  - " + reference(Main)));
        add(Sprites, "Sprites.asset",
            object(114, 11400000, "  m_Material: {fileID: 21}\n  spriteSheet: " + reference(Sheet, 2800000) + R"(
  m_SpriteCharacterTable:
  - {m_Name: coin, m_Unicode: 9733, m_GlyphIndex: 0}
  m_SpriteGlyphTable:
  - m_Index: 0
    m_Metrics: {m_Width: 64, m_Height: 32, m_HorizontalBearingY: 32, m_HorizontalAdvance: 64}
)"));
        add(Settings, "Resources/TMP Settings.asset",
            object(
                114, 11400000,
                fmt::format("  m_defaultFontAsset: {}\n  m_defaultSpriteAsset: {}\n  m_defaultFontAssetPath: Fonts/\n",
                            reference(Main), reference(Sprites))));
        add(FontFile, "Sans.ttf", std::string(assets::stand_in_font()));
    }

    static std::string guid(Id id) { return fmt::format("{:032x}", static_cast<int>(id)); }
    static std::string reference(Id id, int64_t file_id = 11400000) {
        return fmt::format("{{fileID: {}, guid: {}, type: 2}}", file_id, guid(id));
    }
    static std::string object(int class_id, int64_t id, const std::string& fields) {
        return fmt::format("--- !u!{} &{}\nObject:\n{}\n", class_id, id, fields);
    }

    /// The atlas is 2 by 2, and every glyph is its upper row.
    static std::string tmp_font(std::u32string_view characters, const std::string& more_fields = {}) {
        std::string table = "  m_CharacterTable:\n";
        std::string glyphs = "  m_GlyphTable:\n";
        for (const uint32_t code : characters) {
            const int advance = code == ' ' ? 25 : code > 0x7F ? 100 : code >= 'A' && code <= 'Z' ? 60 : 50;
            table += fmt::format("  - m_Unicode: {0}\n    m_GlyphIndex: {0}\n", code);
            glyphs += fmt::format("  - m_Index: {}\n    m_GlyphRect: {{m_X: 0, m_Y: 1, m_Width: 2, m_Height: 1}}\n"
                                  "    m_Metrics: {{m_Width: {}, m_Height: 70, m_HorizontalBearingX: 5, "
                                  "m_HorizontalBearingY: 70, m_HorizontalAdvance: {}}}\n",
                                  code, code == ' ' ? 0 : advance - 10, advance);
        }
        return object(21, font_material,
                      "  m_SavedProperties:\n    m_Floats:\n    - _GradientScale: 10\n    - _ScaleRatioA: 1") +
               object(28, font_atlas, "  m_Width: 2\n  m_Height: 2\n  m_TextureFormat: 1\n  _typelessdata: 0a0b0c0d") +
               object(114, 11400000, R"(  material: {fileID: 21}
  m_AtlasTextures:
  - {fileID: 28}
  m_AtlasWidth: 2
  m_AtlasHeight: 2
  m_FaceInfo: {m_PointSize: 100, m_Scale: 1, m_LineHeight: 120, m_AscentLine: 80, m_DescentLine: -20, m_CapLine: 70,
    m_TabWidth: 25, m_SuperscriptOffset: 80, m_SuperscriptSize: 0.5, m_UnderlineOffset: -10, m_UnderlineThickness: 5}
)" + table + glyphs + more_fields);
    }

    /// Before the first text is made.
    void add(Id id, const std::string& path, const std::string& bytes, const std::string& importer = {}) {
        files.add_asset("/game/Assets/" + path, guid(id), bytes.starts_with("---") ? "%YAML 1.1\n" + bytes : bytes,
                        importer);
    }

    /// `fields` are entries of a flow map, and come before the defaults.
    unity::TextBlock tmp(const std::string& text, const std::string& fields = "unused: 0") {
        return block(
            fmt::format("{{{}, m_text: '{}', m_fontAsset: {}, m_fontSize: 100}}", fields, text, reference(Main)), 1);
    }

    /// At size 20 in Unity's built-in font, which has Arial's advances.
    unity::TextBlock legacy(const std::string& text, const std::string& font_data = "unused: 0", float scale = 1) {
        return block(fmt::format("{{m_Text: \"{}\", m_FontData: {{{}, m_FontSize: 20, m_Font: "
                                 "{{fileID: 10102, guid: 0000000000000000e000000000000000, type: 0}}}}}}",
                                 text, font_data),
                     scale);
    }

private:
    unity::TextBlock block(const std::string& fields, float scale) {
        if (!project_) {
            project_.emplace(files, "/game");
        }
        const auto file = *unity::YamlFile::scan("Text.prefab", "%YAML 1.1\n" + object(114, 1, "  text: " + fields));
        return {*project_, (*file->fields())["text"], scale};
    }

    std::optional<unity::Project> project_;
};

} // namespace gesso::test
