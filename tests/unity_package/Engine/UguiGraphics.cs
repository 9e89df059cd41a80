using System;
using System.Collections.Generic;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    public interface IMeshModifier { void ModifyMesh(VertexHelper verts); }

    public sealed class VertexHelper : IDisposable
    {
        readonly List<UIVertex> vertices = new List<UIVertex>();
        public int currentVertCount => vertices.Count;
        public void AddVert(UIVertex vertex) => vertices.Add(vertex);
        public void PopulateUIVertex(ref UIVertex vertex, int i) => vertex = vertices[i];
        public void Clear() => vertices.Clear();
        public void Dispose() => Clear();
    }

    public abstract class Graphic : UIBehaviour
    {
        [SerializeField] Material own;

        public static Material defaultGraphicMaterial { get; } = new Material((Shader)null);
        public Material materialForRendering => material;
        public Color color { get; set; } = Color.white;
        public bool raycastTarget { get; set; } = true;
        public RectTransform rectTransform => (RectTransform)transform;
        public Canvas canvas => GetComponentInParent<Canvas>();
        public virtual Texture mainTexture => Texture2D.whiteTexture;
        public CanvasRenderer canvasRenderer =>
            GetComponent<CanvasRenderer>() ?? gameObject.AddComponent<CanvasRenderer>();

        public virtual Material material
        {
            get => own != null ? own : defaultGraphicMaterial;
            set
            {
                own = value;
                canvasRenderer.SetMaterial(material, 0);
            }
        }

        public void SetLayoutDirty()
        {
            if (isActiveAndEnabled)
                LayoutRebuilder.MarkLayoutForRebuild(rectTransform);
        }

        /// <summary>Runs only when a test asks.</summary>
        public virtual void Rebuild(CanvasUpdate update) => canvasRenderer.SetMaterial(material, 0);
        protected virtual void UpdateGeometry() { }

        protected virtual void OnPopulateMesh(VertexHelper vh)
        {
            vh.AddVert(new UIVertex { position = rectTransform.rect.min, color = color });
            vh.AddVert(new UIVertex { position = rectTransform.rect.max, color = color });
        }

        protected override void OnEnable() => SetLayoutDirty();
        protected override void OnDisable() => LayoutRebuilder.MarkLayoutForRebuild(rectTransform);

        protected override void OnRectTransformDimensionsChange()
        {
            if (!CanvasUpdateRegistry.IsRebuildingLayout())
                SetLayoutDirty();
        }
    }

    public interface IClippable { RectTransform rectTransform { get; } }
    public abstract class MaskableGraphic : Graphic, IClippable { }

    /// <summary>Not Unity's: what Image and Text share.</summary>
    public abstract class SizedGraphic : MaskableGraphic, ILayoutElement
    {
        public abstract float preferredWidth { get; }
        public abstract float preferredHeight { get; }
        public float minWidth => 0;
        public float minHeight => 0;
        public float flexibleWidth => -1;
        public float flexibleHeight => -1;
        public int layoutPriority => 0;
        public void CalculateLayoutInputHorizontal() { }
        public void CalculateLayoutInputVertical() { }
    }

    /// <summary>Every sprite is 32 by 16.</summary>
    public class Image : SizedGraphic
    {
        public enum Type { Simple, Sliced, Tiled }

        public Type type { get; set; }
        public Sprite sprite { get; set; }
        public override float preferredWidth => sprite == null ? 0 : 32;
        public override float preferredHeight => sprite == null ? 0 : 16;
    }

    /// <summary>Every letter is 10 by 20, and a line may break after any.</summary>
    public class Text : SizedGraphic
    {
        [SerializeField] string letters = "";

        public Font font { get; set; }
        /// <summary>Not Unity's: how often the text was measured.</summary>
        public int Reads { get; private set; }

        public string text
        {
            get => letters;
            set
            {
                letters = value;
                SetLayoutDirty();
            }
        }

        public override float preferredWidth => 10 * Read().Length;
        public override float preferredHeight => Height(Read(), rectTransform.rect.width);

        protected override void UpdateGeometry() { }

        internal static float Height(string text, float width) =>
            20 * MathF.Max(1, MathF.Ceiling(text.Length / MathF.Max(1, MathF.Floor(width / 10))));

        string Read()
        {
            Reads++;
            return letters;
        }
    }

    public class RawImage : MaskableGraphic
    {
        public Texture texture { get; set; }
        public override Texture mainTexture => texture != null ? texture : base.mainTexture;
    }

    public class RectMask2D : UIBehaviour { }

    public static class MaskUtilities
    {
        public static RectMask2D GetRectMaskForClippable(IClippable clippable) =>
            clippable.rectTransform.parent.GetComponentInParent<RectMask2D>();

        public static void GetRectMasksForClip(RectMask2D clipper, List<RectMask2D> masks)
        {
            masks.Clear();
            masks.Add(clipper);
        }
    }

    public static class Clipping
    {
        public static Rect FindCullAndClipWorldRect(List<RectMask2D> rectMaskParents, out bool validRect)
        {
            validRect = true;
            var mask = (RectTransform)rectMaskParents[0].transform;
            return new Rect(mask.TransformPoint(mask.rect.min), mask.rect.size);
        }
    }
}
