using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Gesso.Editor
{
    /// <summary>
    /// Lists each canvas's batches and why they break. While it is open, the Hierarchy shows them too.
    /// </summary>
    internal sealed class BatchWindow : EditorWindow
    {
        const double SecondsBetweenScans = 0.5;

        readonly List<LiveBatches> canvases = new List<LiveBatches>();
        readonly Dictionary<GameObject, LiveBatches.Entry> byObject = new Dictionary<GameObject, LiveBatches.Entry>();
        [System.NonSerialized] GUIStyle rightAligned;
        Vector2 scroll;
        double nextScan;
        bool isLive = true;

        [MenuItem("Window/Analysis/Gesso Batches")]
        static void Open() => GetWindow<BatchWindow>("Gesso Batches");

#if UNITY_6000_4_OR_NEWER
        void OnEnable() => EditorApplication.hierarchyWindowItemByEntityIdOnGUI += OnRow;
        void Unsubscribe() => EditorApplication.hierarchyWindowItemByEntityIdOnGUI -= OnRow;
        void OnRow(EntityId id, Rect row) => Annotate(EditorUtility.EntityIdToObject(id), row);
#else
        void OnEnable() => EditorApplication.hierarchyWindowItemOnGUI += OnRow;
        void Unsubscribe() => EditorApplication.hierarchyWindowItemOnGUI -= OnRow;
#if UNITY_6000_3_OR_NEWER
        void OnRow(int id, Rect row) => Annotate(EditorUtility.EntityIdToObject(id), row);
#else
        void OnRow(int id, Rect row) => Annotate(EditorUtility.InstanceIDToObject(id), row);
#endif
#endif

        void OnDisable()
        {
            Unsubscribe();
            EditorApplication.RepaintHierarchyWindow();
        }

        void OnInspectorUpdate()
        {
            if (isLive && EditorApplication.timeSinceStartup >= nextScan)
                Scan();
        }

        void Scan()
        {
            canvases.Clear();
            byObject.Clear();
            // The current stage is the open scenes, or the prefab that is being edited.
            foreach (Canvas canvas in StageUtility.GetCurrentStageHandle().FindComponentsOfType<Canvas>())
            {
                if (canvas.isActiveAndEnabled && canvas.isRootCanvas)
                    canvases.AddRange(LiveBatches.Of(canvas));
            }
            foreach (LiveBatches.Entry entry in canvases.SelectMany(canvas => canvas.Entries))
                byObject.TryAdd(entry.Object, entry);
            nextScan = EditorApplication.timeSinceStartup + SecondsBetweenScans;
            EditorApplication.RepaintHierarchyWindow();
            Repaint();
        }

        void Annotate(Object target, Rect row)
        {
            if (!(target is GameObject item) || !byObject.TryGetValue(item, out LiveBatches.Entry entry))
                return;
            rightAligned ??= new GUIStyle(EditorStyles.miniLabel) { alignment = TextAnchor.MiddleRight };
            // Steps of the golden ratio keep neighbouring batches' hues apart.
            rightAligned.normal.textColor =
                Color.HSVToRGB(entry.Placement.batch * 0.618f % 1, 0.6f, EditorGUIUtility.isProSkin ? 1 : 0.45f);
            GUI.Label(row, $"{entry.Reason}  {entry.Numbers}", rightAligned);
        }

        void OnGUI()
        {
            isLive = EditorGUILayout.Toggle("Follow changes", isLive);
            EditorGUILayout.HelpBox(
                $"{canvases.Sum(canvas => canvas.BatchCount)} batches, as Gesso predicts them. The Hierarchy shows " +
                "batch/depth/material. Outside Play mode sprites may be unpacked, which adds batches.",
                MessageType.None);
            scroll = EditorGUILayout.BeginScrollView(scroll);
            foreach (LiveBatches canvas in canvases.Where(canvas => canvas.Canvas != null))
                ListBatches(canvas);
            EditorGUILayout.EndScrollView();
        }

        static void ListBatches(LiveBatches canvas)
        {
            GUILayout.Label($"{canvas.Canvas.name}: {canvas.BatchCount} batches", EditorStyles.boldLabel);
            var drawn = canvas.Entries.OrderBy(entry => entry.Placement.order);
            foreach (var batch in drawn.GroupBy(entry => entry.Placement.batch))
            {
                LiveBatches.Entry first = batch.First();
                string start = (first.Object != null ? first.Object.name : "") + (first.IsPop ? " (end of mask)" : "");
                string line = $"{batch.Key}   {batch.Count()} from {start}   {first.Reason}";
                if (GUILayout.Button(line, EditorStyles.label))
                    Selection.objects =
                        batch.Select(entry => (Object)entry.Object).Where(item => item != null).ToArray();
            }
        }
    }
}
