using UnityEditor;
using UnityEngine;

namespace Gesso.Editor
{
    /// <summary>Draws a small struct on one line, its fields side by side.</summary>
    internal abstract class LineDrawer : PropertyDrawer
    {
        const float Gap = 2;

        public sealed override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            Rect line = EditorGUI.PrefixLabel(position, EditorGUI.BeginProperty(position, label, property));
            int indent = EditorGUI.indentLevel;
            EditorGUI.indentLevel = 0;
            Draw(line, property);
            EditorGUI.indentLevel = indent;
            EditorGUI.EndProperty();
        }

        protected abstract void Draw(Rect line, SerializedProperty property);

        /// <summary>Draws a field in the first <paramref name="width"/> of the line, and returns the rest.</summary>
        protected static Rect Field(Rect line, float width, SerializedProperty field, GUIContent label = null)
        {
            EditorGUI.PropertyField(new Rect(line.x, line.y, width - Gap, line.height), field,
                label ?? GUIContent.none);
            return new Rect(line.x + width, line.y, line.width - width, line.height);
        }
    }

    [CustomPropertyDrawer(typeof(Size))]
    internal sealed class SizeDrawer : LineDrawer
    {
        protected override void Draw(Rect line, SerializedProperty property)
        {
            SerializedProperty unit = property.FindPropertyRelative(nameof(Size.unit));
            SerializedProperty value = property.FindPropertyRelative(nameof(Size.value));
            int before = unit.intValue;
            line = Field(line, line.width / 2, unit);
            // The old number means nothing in the new unit.
            if (unit.intValue != before)
                value.floatValue = (Unit)unit.intValue is Unit.Fill or Unit.Aspect ? 1 : 100;
            if ((Unit)unit.intValue != Unit.Hug)
                Field(line, line.width, value);
        }
    }

    [CustomPropertyDrawer(typeof(Optional))]
    internal sealed class OptionalDrawer : LineDrawer
    {
        protected override void Draw(Rect line, SerializedProperty property)
        {
            SerializedProperty isSet = property.FindPropertyRelative(nameof(Optional.isSet));
            line = Field(line, line.height, isSet);
            if (isSet.boolValue)
                Field(line, line.width, property.FindPropertyRelative(nameof(Optional.value)));
        }
    }

    [CustomPropertyDrawer(typeof(Edges))]
    internal sealed class EdgesDrawer : LineDrawer
    {
        static readonly (string Field, string Letter)[] Sides =
        {
            (nameof(Edges.top), "T"), (nameof(Edges.right), "R"),
            (nameof(Edges.bottom), "B"), (nameof(Edges.left), "L"),
        };

        protected override void Draw(Rect line, SerializedProperty property)
        {
            float labelWidth = EditorGUIUtility.labelWidth, width = line.width / Sides.Length;
            EditorGUIUtility.labelWidth = 12;
            foreach (var (field, letter) in Sides)
                line = Field(line, width, property.FindPropertyRelative(field), new GUIContent(letter));
            EditorGUIUtility.labelWidth = labelWidth;
        }
    }
}
