#pragma once

#include "unity/files/value.hpp"

namespace gesso::unity {

/// The scripts of uGUI and TextMeshPro. Checkouts lack those packages, so their ids are built in.
enum class Script : uint8_t {
    None,  ///< Not a MonoBehaviour.
    Other, ///< The project's own, another package's, or a missing one.
    AspectRatioFitter,
    Button,
    CanvasScaler,
    ContentSizeFitter,
    Dropdown,
    EventSystem,
    EventTrigger,
    GraphicRaycaster,
    GridLayoutGroup,
    HorizontalLayoutGroup,
    Image,
    InputField,
    LayoutElement,
    Mask,
    Outline,
    Physics2DRaycaster,
    PhysicsRaycaster,
    PositionAsUV1,
    RawImage,
    RaycastReceiver,
    RectMask2D,
    SafeArea,
    Scrollbar,
    ScrollRect,
    Selectable,
    Shadow,
    Slider,
    StandaloneInputModule,
    Text,
    TextMeshPro,
    TextMeshProUGUI,
    TmpDropdown,
    TmpFontAsset,
    TmpInputField,
    TmpSelectionCaret,
    TmpSettings,
    TmpSpriteAnimator,
    TmpSpriteAsset,
    TmpSubMesh,
    TmpSubMeshUI,
    Toggle,
    ToggleGroup,
    TouchInputModule,
    VerticalLayoutGroup,
};

/// The script that an `m_Script` names, by source GUID or by its id in a DLL.
Script identify_script(const Reference& script);
/// Unity's name for it; empty for None and Other.
std::string_view class_name(Script script);
/// The reverse; Other for any other name.
Script script_named(std::string_view name);
/// Whether it is Selectable or derives from it.
bool is_selectable(Script role);

} // namespace gesso::unity
