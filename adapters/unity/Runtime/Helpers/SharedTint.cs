using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Tints each Image, RawImage and Text at and below this object through one material, where Graphic.color would
    /// rebuild each mesh. They no longer batch with the rest. Those with a material of their own, or with a nearer
    /// SharedTint, are left alone.
    /// </summary>
    [AddComponentMenu("UI/Gesso/Shared Tint"), DisallowMultipleComponent]
    public sealed class SharedTint : MonoBehaviour
    {
        [SerializeField] Color color = Color.white;

        readonly List<Graphic> graphics = new List<Graphic>();
        [SerializeField, HideInInspector] Material material;

        public Color Color
        {
            get => color;
            set
            {
                color = value;
                Apply();
            }
        }

        /// <summary>Takes in graphics that were added since this was enabled.</summary>
        public void Collect()
        {
            if (!isActiveAndEnabled)
                return;
            GetComponentsInChildren(true, graphics);
            // TextMeshPro reports the default material but draws with its font's, which is not ours to change.
            graphics.RemoveAll(graphic => !(graphic is Image or RawImage or Text) ||
                graphic.GetComponentInParent<SharedTint>(true) != this ||
                (graphic.material != Graphic.defaultGraphicMaterial && graphic.material != material));
            foreach (Graphic graphic in graphics)
                graphic.material = material;
        }

        void OnEnable()
        {
            // A copy made by Instantiate starts out on its original's material.
            Material inherited = material;
            material = new Material(Graphic.defaultGraphicMaterial) { name = "Gesso Shared Tint", color = color };
            GetComponentsInChildren(true, graphics);
            Restore(inherited);
            Collect();
        }

        void OnDisable()
        {
            Restore(material);
            Destroy(material);
            material = null;
        }

        void OnDidApplyAnimationProperties() => Apply();
        void OnValidate() => Apply();

        void Restore(Material tinted)
        {
            foreach (Graphic graphic in graphics)
            {
                if (graphic != null && tinted != null && graphic.material == tinted)
                    graphic.material = null;
            }
            graphics.Clear();
        }

        void Apply()
        {
            if (material == null || !isActiveAndEnabled)
                return;
            material.color = color;
            // Under a Mask a graphic draws with a copy of our material. Asking the renderer instead could give the
            // copy of the default one, which it keeps until its next rebuild.
            foreach (Graphic graphic in graphics)
            {
                if (graphic != null && graphic.isActiveAndEnabled && graphic.material == material)
                    graphic.materialForRendering.color = color;
            }
        }
    }
}
