using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Error }
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public sealed class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }
    public sealed class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type) { } }
    public sealed class CanEditMultipleObjects : Attribute { }

    /// <summary>Reads fields by reflection, and fails on a path that names none.</summary>
    public class SerializedProperty
    {
        internal string path;
        internal object value;

        public int intValue => (int)value;
        public bool boolValue => (bool)value;
        public string stringValue => (string)value ?? "";
        public float floatValue { get; set; }

        public SerializedProperty FindPropertyRelative(string relative) => new SerializedProperty
        {
            path = relative,
            value = relative.Split('.').Aggregate(value, (owner, field) => GameObject.Members(owner.GetType())
                .OfType<FieldInfo>().Single(candidate => candidate.Name == field).GetValue(owner)),
        };
    }

    public class SerializedObject
    {
        readonly Object target;
        public SerializedObject(Object target) => this.target = target;
        public bool isEditingMultipleObjects => false;
        public SerializedProperty FindProperty(string path) =>
            new SerializedProperty { value = target }.FindPropertyRelative(path);
        public void Update() { }
        public bool ApplyModifiedProperties() => false;
    }

    public class Editor : Object
    {
        public Object target { get; set; }
        public SerializedObject serializedObject => new SerializedObject(target);
        public virtual void OnInspectorGUI() { }
    }

    public abstract class PropertyDrawer
    {
        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public class EditorWindow : Object
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => Activator.CreateInstance<T>();
        public void Repaint() { }
    }

    public static class EditorApplication
    {
        public static Action<int, Rect> hierarchyWindowItemOnGUI;
        public static double timeSinceStartup => 0;
        public static void RepaintHierarchyWindow() { }
    }

    public static class EditorUtility
    {
        public static Object InstanceIDToObject(int id) =>
            default(SceneManagement.StageHandle).FindComponentsOfType<Transform>()
            .Select(transform => transform.gameObject).FirstOrDefault(item => item.GetInstanceID() == id);
    }

    public static class Selection { public static Object[] objects { get; set; } }

    public static class EditorStyles
    {
        public static GUIStyle label => new GUIStyle();
        public static GUIStyle boldLabel => label;
        public static GUIStyle miniLabel => label;
    }

    public static class EditorGUIUtility
    {
        public static bool isProSkin => true;
        public static float labelWidth { get; set; }
    }

    public static class EditorGUI
    {
        public static int indentLevel { get; set; }
        public static GUIContent BeginProperty(Rect position, GUIContent label, SerializedProperty property) => label;
        public static void EndProperty() { }
        public static Rect PrefixLabel(Rect position, GUIContent label) => position;
        public static void PropertyField(Rect position, SerializedProperty property, GUIContent label) =>
            GUILayout.Drawn.Add(property.path);
    }

    public static class EditorGUILayout
    {
        public static void PropertyField(SerializedProperty property) => GUILayout.Drawn.Add(property.path);
        public static void DelayedTextField(SerializedProperty property) => GUILayout.Drawn.Add(property.path);
        public static void HelpBox(string message, MessageType type) => GUILayout.Drawn.Add(message);
        public static bool Toggle(string label, bool value) => value;
        public static Vector2 BeginScrollView(Vector2 position) => position;
        public static void EndScrollView() { }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class StageUtility
    {
        public static StageHandle GetCurrentStageHandle() => default;
    }

    public struct StageHandle
    {
        /// <summary>Not Unity's.</summary>
        public static Transform Root;

        public T[] FindComponentsOfType<T>() where T : Component
        {
            var found = new List<T>();
            Root.GetComponentsInChildren(true, found);
            return found.ToArray();
        }
    }
}
