using System;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Draws a still layer once, to a texture, and shows that in its place: one draw and one layer of overdraw. The
    /// layer takes no input while it is baked, and is cut to this object's rectangle.
    /// </summary>
    [AddComponentMenu("UI/Gesso/Baked Layer"), DisallowMultipleComponent, RequireComponent(typeof(RawImage))]
    public sealed class BakedLayer : MonoBehaviour
    {
        /// <summary>Far from any scene, yet near enough for floats to hold a fraction of a pixel.</summary>
        static readonly Vector3 StagePosition = new Vector3(0, 0, -50000);

        [Tooltip("A child of this object, with the graphics to bake below it.")]
        public Canvas layer;

        RenderTexture texture;
        Material material;
        (Vector2 Size, float Scale) seen;
        bool isStale;

        RawImage Picture => GetComponent<RawImage>();

        /// <summary>Says that the layer has changed. It is baked again at the end of the frame.</summary>
        public void Invalidate() => isStale = true;

        void Reset() => Unbake(); // Or the RawImage would show white in edit mode.
        void OnEnable() => Unbake();
        void OnDisable() => Unbake();

        void LateUpdate()
        {
            if (layer == null || !(GetComponentInParent<Canvas>() is Canvas canvas))
                return;
            var now = (((RectTransform)transform).rect.size, canvas.rootCanvas.scaleFactor);
            // While the size changes the layer is drawn live, and not baked every frame.
            if (now != seen)
                Unbake();
            else if (isStale || (texture != null && !texture.IsCreated()))
                Bake(canvas.rootCanvas);
            seen = now;
        }

        void Unbake()
        {
            if (layer != null)
                layer.enabled = true;
            if (TryGetComponent(out RawImage picture))
                (picture.enabled, picture.texture, picture.material) = (false, null, null);
            if (texture != null)
            {
                texture.Release();
                Destroy(texture);
                Destroy(material);
            }
            (texture, material, isStale) = (null, null, true);
        }

        void Bake(Canvas root)
        {
            Unbake();
            isStale = false;
            Vector2 pixels = seen.Size * seen.Scale;
            int width = Mathf.CeilToInt(pixels.x), height = Mathf.CeilToInt(pixels.y);
            if (Math.Min(width, height) < 1 || Math.Max(width, height) > SystemInfo.maxTextureSize)
                return;
            texture = new RenderTexture(width, height, 24); // With a stencil, for masks.
            material = new Material(Resources.Load<Shader>("GessoBaked"));
            Render(root);
            layer.enabled = false;
            (Picture.texture, Picture.material, Picture.raycastTarget, Picture.enabled) =
                (texture, material, false, true);
        }

        /// <summary>
        /// Lends the layer to a world-space canvas of this object's size, before a camera of its own.
        /// </summary>
        void Render(Canvas root)
        {
            var stage = new GameObject("Gesso Bake", typeof(RectTransform)) { layer = layer.gameObject.layer };
            var frame = (RectTransform)stage.transform;
            var canvas = stage.AddComponent<Canvas>();
            canvas.renderMode = RenderMode.WorldSpace;
            canvas.additionalShaderChannels = root.additionalShaderChannels;
            canvas.referencePixelsPerUnit = root.referencePixelsPerUnit;
            canvas.scaleFactor = seen.Scale; // Legacy text picks its glyph size by this.
            (frame.sizeDelta, frame.position) = (seen.Size, StagePosition);

            var camera = new GameObject("Gesso Bake Camera").AddComponent<Camera>();
            camera.enabled = false;
            camera.transform.position = StagePosition - new Vector3(0, 0, 10);
            (camera.orthographic, camera.orthographicSize, camera.farClipPlane) = (true, seen.Size.y / 2, 20);
            (camera.clearFlags, camera.backgroundColor) = (CameraClearFlags.SolidColor, Color.clear);
            (camera.cullingMask, camera.targetTexture) = (1 << stage.layer, texture);
            camera.aspect = seen.Size.x / seen.Size.y;

            var lent = (RectTransform)layer.transform;
            var (parent, index, position) = (lent.parent, lent.GetSiblingIndex(), lent.anchoredPosition);
            try
            {
                lent.SetParent(frame, false);
                lent.anchoredPosition = position;
                Canvas.ForceUpdateCanvases();
                camera.Render();
            }
            finally
            {
                lent.SetParent(parent, false);
                lent.SetSiblingIndex(index);
                lent.anchoredPosition = position;
                camera.targetTexture = null;
                Destroy(camera.gameObject);
                Destroy(stage);
            }
        }
    }
}
