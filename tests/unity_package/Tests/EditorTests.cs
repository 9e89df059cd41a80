using System;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso.Tests
{
    /// <summary>Drives the editor's classes as Unity does, by name, and reads what they draw.</summary>
    sealed class EditorTests : Fixture
    {
        readonly Texture icon = new Texture2D();

        static T Create<T>(string name) =>
            (T)Activator.CreateInstance(Assembly.Load("Gesso.Editor").GetType("Gesso.Editor." + name));

        static RawImage Picture(Component parent, float x, Texture texture = null)
        {
            var picture = Child<RawImage>(parent, 50, 50);
            (picture.rectTransform.anchoredPosition, picture.texture) = (new Vector2(x, 0), texture);
            picture.Rebuild(CanvasUpdate.PreRender);
            return picture;
        }

        /// <summary>What the Hierarchy shows beside each, and then the window's total.</summary>
        string Shown(params Component[] rows)
        {
            StageHandle.Root = Screen;
            var window = Create<EditorWindow>("BatchWindow");
            Send(window, "OnEnable");
            Send(window, "OnInspectorUpdate");
            GUILayout.Drawn.Clear();
            foreach (Component row in rows)
                EditorApplication.hierarchyWindowItemOnGUI(row.gameObject.GetInstanceID(), default);
            int labels = GUILayout.Drawn.Count;
            Send(window, "OnGUI");
            Send(window, "OnDisable");
            return string.Join("; ", GUILayout.Drawn.Take(labels + 1).Select(text => text.Split(',')[0].Trim()));
        }

        public void CardsThatStandApartShareBatches()
        {
            RawImage first = Picture(Screen, 0), firstIcon = Picture(first, 0, icon);
            RawImage second = Picture(Screen, 100), secondIcon = Picture(second, 0, icon);
            Equal(Shown(first, firstIcon, second, secondIcon),
                "0/0/0; Different Texture  1/1/0; 0/0/0; 1/1/0; 2 batches");
            second.rectTransform.anchoredPosition = new Vector2(20, 0);
            Equal(Shown(secondIcon), "Different Texture  3/3/0; 4 batches");
        }

        sealed class OwnMesh : Graphic
        {
            public override void Rebuild(CanvasUpdate update)
            {
                base.Rebuild(update);
                canvasRenderer.SetMesh(new Mesh { vertexCount = 4, bounds = new Bounds { max = Vector3.one } });
            }
        }

        sealed class Shadow : MonoBehaviour, IMeshModifier
        {
            public void ModifyMesh(VertexHelper verts) =>
                verts.AddVert(new UIVertex { position = new Vector2(-200, 0) });
        }

        public void MeshesOverlapWhereRectanglesDoNot()
        {
            Child<OwnMesh>(Screen, 400, 400).Rebuild(CanvasUpdate.PreRender);
            RawImage picture = Picture(Screen, 100, icon);
            Equal(Shown(picture), "Different Texture  1/0/0; 2 batches");
            picture.gameObject.AddComponent<Shadow>();
            Equal(Shown(picture), "Different Texture  1/1/0; 2 batches");
        }

        public void ALegacyTextKeepsNoMeshOfItsOwn()
        {
            Text label = Label(Screen, 3);
            label.Rebuild(CanvasUpdate.PreRender);
            Equal(Shown(label), "0/0/0; 1 batches");
        }

        public void WhatDrawsNothingIsLeftOut()
        {
            RawImage off = Picture(Screen, 0, icon), culled = Picture(Screen, 0, icon);
            RawImage faded = Picture(Screen, 0, icon);
            off.gameObject.AddComponent<Canvas>().enabled = false;
            culled.canvasRenderer.cull = true;
            faded.gameObject.AddComponent<CanvasGroup>().alpha = 0;
            RawImage clear = Picture(Screen, 0);
            (clear.color, clear.canvasRenderer.cullTransparentMesh) = (Color.clear, true);
            Equal(Shown(off, culled, faded, clear), "0 batches");
        }

        public void CanvasesClipsAndPlanesBreakBatches()
        {
            RawImage first = Picture(Screen, 0), middle = Picture(Screen, 100), last = Picture(Screen, 200);
            var nested = middle.gameObject.AddComponent<Canvas>();
            Equal(Shown(last), "Canvas Injection Index  2/0/0; 3 batches");
            nested.overrideSorting = true;
            Equal(Shown(middle, last), "0/0/0; 0/0/0; 2 batches");
            UnityEngine.Object.Destroy(nested);
            last.gameObject.AddComponent<RectMask2D>();
            Equal(Shown(Picture(last, 0)), "Different Rect Clipping  1/1/0; 2 batches");
            middle.transform.localPosition = new Vector3(100, 0, 5);
            middle.texture = icon;
            Expect(Shown(middle).StartsWith("Not Coplanar"), Shown(first, middle, last));
        }

        public void AMaskDrawsAgainAfterItsChildren()
        {
            RawImage mask = Picture(Screen, 0), inside = Picture(mask, 0);
            (mask.material, inside.material) = (new Material((Shader)null), new Material((Shader)null));
            mask.canvasRenderer.hasPopInstruction = true;
            mask.canvasRenderer.SetPopMaterial(new Material((Shader)null), 0);
            Equal(Shown(mask, inside), "0/0/1; Different Material Instance  1/1/2; 3 batches");
        }

        public void TheInspectorReachesEveryFieldOfTheModel()
        {
            var editor = Create<UnityEditor.Editor>("GessoLayoutEditor");
            editor.target = Root().Columns("repeat(").Component;
            ((Component)editor.target).gameObject.SetActive(false);
            GUILayout.Drawn.Clear();
            editor.OnInspectorGUI();
            foreach (FieldInfo field in typeof(Style).GetFields())
                Expect(GUILayout.Drawn.Contains("style." + field.Name), field.Name);
            Expect(GUILayout.Drawn.Contains(Style.TrackListError("repeat(")));
        }

        public void DrawersShowAValueOnlyWhereItCounts()
        {
            var saved = new SerializedObject(Root().Width(10).MaxHeight(5).Component);
            GUILayout.Drawn.Clear();
            foreach (string field in new[] { "width", "height", "maxWidth", "maxHeight", "margin" })
            {
                var drawer = Create<PropertyDrawer>(typeof(Style).GetField(field).FieldType.Name + "Drawer");
                drawer.OnGUI(default, saved.FindProperty("style." + field), GUIContent.none);
            }
            Equal(string.Join(" ", GUILayout.Drawn), "unit value unit isSet isSet value top right bottom left");
        }
    }
}
