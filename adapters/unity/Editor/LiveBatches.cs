using System;
using System.Collections.Generic;
using Gesso.Native;
using UnityEngine;
using UnityEngine.UI;
using static Gesso.Native.Api;

namespace Gesso.Editor
{
    /// <summary>Gathers what one sorting canvas draws, and has the native batcher predict its batches.</summary>
    internal sealed unsafe class LiveBatches
    {
        /// <summary>One instruction: a graphic, or a Mask's graphic again after its children.</summary>
        public sealed class Entry
        {
            public GameObject Object;
            public bool IsPop;
            public gesso_batch_placement Placement;

            public string Numbers => $"{Placement.batch}/{Placement.depth}/{Placement.material}";
            /// <summary>Why this starts a new batch. Empty if it does not.</summary>
            public string Reason =>
                Placement.reason == GESSO_BREAK_NONE ? "" : Api.Text(gesso_break_text(Placement.reason));
        }

        const float PlaneTolerance = 0.001f;

        public readonly Canvas Canvas;
        public readonly List<Entry> Entries = new List<Entry>();
        public readonly int BatchCount;

        readonly Buffer<gesso_batch_element> elements = new Buffer<gesso_batch_element>();
        readonly Dictionary<object, uint> ids = new Dictionary<object, uint>();
        readonly List<RectMask2D> masks = new List<RectMask2D>();
        readonly Queue<Canvas> sortedApart;
        Canvas lastCanvas;

        LiveBatches(Canvas canvas, Queue<Canvas> sortedApart)
        {
            (Canvas, lastCanvas, this.sortedApart) = (canvas, canvas, sortedApart);
            Visit(canvas.transform, canvas);

            uint batches;
            var placements = new gesso_batch_placement[elements.Count];
            fixed (gesso_batch_element* input = elements.Items)
            fixed (gesso_batch_placement* output = placements)
                Check(gesso_batch_ugui(null, input, output, elements.Count, &batches));
            BatchCount = (int)batches;
            for (int i = 0; i < placements.Length; i++)
                Entries[i].Placement = placements[i];
        }

        /// <summary>A result for a root canvas, and one for each canvas within it that overrides sorting.</summary>
        public static IEnumerable<LiveBatches> Of(Canvas root)
        {
            var waiting = new Queue<Canvas>(new[] { root });
            while (waiting.Count > 0)
                yield return new LiveBatches(waiting.Dequeue(), waiting);
        }

        void Visit(Transform transform, Canvas canvas)
        {
            if (!transform.gameObject.activeInHierarchy)
                return;
            if (transform.TryGetComponent(out Canvas own))
            {
                if (!own.enabled)
                    return;
                if (own != Canvas && own.overrideSorting)
                {
                    sortedApart.Enqueue(own);
                    return;
                }
                canvas = own;
            }
            DrawnMesh? mesh = transform.TryGetComponent(out CanvasRenderer renderer) ? DrawnMesh.Of(renderer) : null;
            bool isMask = mesh != null && renderer.hasPopInstruction && renderer.popMaterialCount > 0;
            if (mesh != null)
                Add(renderer, mesh.Value, canvas, renderer.GetMaterial(0), isMask ? GESSO_BATCH_MASK_PUSH : 0);
            for (int i = 0; i < transform.childCount; i++)
                Visit(transform.GetChild(i), canvas);
            if (isMask)
                Add(renderer, mesh.Value, canvas, renderer.GetPopMaterial(0), GESSO_BATCH_MASK_POP);
        }

        void Add(CanvasRenderer renderer, DrawnMesh mesh, Canvas canvas, Material material, int flags)
        {
            if (!TryBounds(mesh, renderer.transform, canvas, out gesso_bounds bounds, out bool isOffPlane))
                return;
            renderer.TryGetComponent(out Graphic graphic);
            flags |= (canvas != lastCanvas ? GESSO_BATCH_STARTS_CANVAS : 0) | (isOffPlane ? GESSO_BATCH_OFF_PLANE : 0) |
                (graphic is Text ? GESSO_BATCH_FONT_TEXTURE : 0);
            lastCanvas = canvas;
            elements.Add(new gesso_batch_element
            {
                bounds = bounds,
                material = material == null || material == Graphic.defaultGraphicMaterial ? 0 : Id(material),
                texture = TextureOf(graphic, material),
                clip = ClipOf(renderer, graphic),
                flags = (uint)flags,
            });
            Entries.Add(new Entry { Object = renderer.gameObject, IsPop = (flags & GESSO_BATCH_MASK_POP) != 0 });
        }

        /// <summary>The box of the mesh in its canvas's space. False if it has no area.</summary>
        static bool TryBounds(DrawnMesh mesh, Transform owner, Canvas canvas, out gesso_bounds bounds,
            out bool isOffPlane)
        {
            Vector2 min = Vector2.one * float.MaxValue, max = Vector2.one * float.MinValue;
            isOffPlane = false;
            for (int corner = 0; corner < 4; corner++)
            {
                var point =
                    new Vector3(corner < 2 ? mesh.Min.x : mesh.Max.x, corner % 2 == 0 ? mesh.Min.y : mesh.Max.y, 0);
                // Step by step, since a trip through world space would round z away from 0 under a turned camera.
                for (Transform at = owner; at != canvas.transform; at = at.parent)
                    point = at.localPosition + at.localRotation * Vector3.Scale(at.localScale, point);
                (min, max) = (Vector2.Min(min, point), Vector2.Max(max, point));
                isOffPlane |= Math.Abs(point.z) > PlaneTolerance;
            }
            bounds = new gesso_bounds
            {
                min = new gesso_vec2 { x = min.x, y = -max.y },
                max = new gesso_vec2 { x = max.x, y = -min.y },
            };
            return max.x > min.x && max.y > min.y;
        }

        /// <summary>A CanvasRenderer does not tell its texture. TextMeshPro keeps its own in the material.</summary>
        uint TextureOf(Graphic graphic, Material material)
        {
            Texture texture = graphic != null ? graphic.mainTexture : null;
            if (IsWhite(texture) && material != null && material.HasProperty("_MainTex"))
                texture = material.mainTexture;
            return IsWhite(texture) ? 0 : Id(texture);
        }

        static bool IsWhite(Texture texture) => texture == null || texture == Texture2D.whiteTexture;

        uint ClipOf(CanvasRenderer renderer, Graphic graphic)
        {
            if (!renderer.hasRectClipping || !(graphic is IClippable clippable) ||
                !(MaskUtilities.GetRectMaskForClippable(clippable) is RectMask2D mask))
                return 0;
            MaskUtilities.GetRectMasksForClip(mask, masks);
            return Id((Clipping.FindCullAndClipWorldRect(masks, out _), renderer.clippingSoftness));
        }

        uint Id(object key) => ids.TryGetValue(key, out uint id) ? id : ids[key] = (uint)ids.Count + 1;
    }
}
