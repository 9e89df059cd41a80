using UnityEditor;
using UnityEngine;

namespace Gesso.Editor
{
    /// <summary>Shows the fields that apply to this object's arrangement and to its place in its parent.</summary>
    [CustomEditor(typeof(GessoLayout)), CanEditMultipleObjects]
    internal sealed class GessoLayoutEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            var layout = (GessoLayout)target;
            Style style = layout.Style;
            Style? parent = layout.Node.Parent?.Authored;
            // With several selected, or in a prefab asset, the parents are not known.
            bool showsAll = serializedObject.isEditingMultipleObjects || layout.Node.Tree == null;

            Heading("Size");
            Fields(nameof(Style.width), nameof(Style.height), nameof(Style.minWidth), nameof(Style.maxWidth),
                   nameof(Style.minHeight), nameof(Style.maxHeight), nameof(Style.content), nameof(Style.padding));
            if (!showsAll && parent == null && (style.width.IsShare || style.height.IsShare))
                EditorGUILayout.HelpBox("On a root, Fill and Percentage take the RectTransform's size.",
                    MessageType.None);

            Heading("Children");
            EditorGUILayout.PropertyField(serializedObject.FindProperty("leaveChildren"));
            Fields(nameof(Style.layout), nameof(Style.direction), nameof(Style.gap), nameof(Style.justify),
                nameof(Style.align));
            if (showsAll || style.layout == Arrangement.Row || style.layout == Arrangement.Column)
                Fields(nameof(Style.wrap), nameof(Style.reverse));
            if (showsAll || style.layout == Arrangement.Grid)
            {
                Tracks(nameof(Style.columns));
                Tracks(nameof(Style.rows));
                Fields(nameof(Style.flow));
            }

            if (showsAll || parent != null)
            {
                Heading("In the parent");
                Fields(nameof(Style.placement), nameof(Style.margin), nameof(Style.alignSelf), nameof(Style.offset));
                if (style.placement == Placement.Collapsed)
                    EditorGUILayout.HelpBox("Collapsed takes no room, but does not hide. Deactivate the object to " +
                        "do both, or use a Canvas Hider.", MessageType.None);
            }
            if (showsAll || parent?.layout == Arrangement.Grid)
                Fields(nameof(Style.column), nameof(Style.row), nameof(Style.columnSpan), nameof(Style.rowSpan));
            if (showsAll || parent?.layout == Arrangement.Absolute || style.placement == Placement.Absolute)
                Fields(nameof(Style.top), nameof(Style.right), nameof(Style.bottom), nameof(Style.left));
            serializedObject.ApplyModifiedProperties();
        }

        static void Heading(string text) => GUILayout.Label(text, EditorStyles.boldLabel);

        SerializedProperty Field(string field) => serializedObject.FindProperty("style." + field);

        void Fields(params string[] fields)
        {
            foreach (string field in fields)
                EditorGUILayout.PropertyField(Field(field));
        }

        // Delayed, or each half-typed list would be logged as an error.
        void Tracks(string field)
        {
            EditorGUILayout.DelayedTextField(Field(field));
            string error = Style.TrackListError(Field(field).stringValue);
            if (error.Length > 0)
                EditorGUILayout.HelpBox(error, MessageType.Error);
        }
    }
}
